#include "xla/tensorboard/mesh.h"

#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/literal/literal_view.h"
#include "xla/tensorboard/internal/python_json.h"
#include "xla/tensorboard/internal/real_elements.h"
#include "xla/tensorboard/internal/summary_value.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/tensor_proto.h"
#include "xla/view/value_range.h"

namespace xla::tensorboard {
namespace {

using tf::MeshPluginData;
using Part = MeshPluginData::ContentType;

// A float holds every whole number up to this one.
constexpr double kLastExactFloat = 1 << std::numeric_limits<float>::digits;

// The element type of a part in the integer form.
PrimitiveType ServedType(Part part) {
  if (part == MeshPluginData::VERTEX) return F32;
  return part == MeshPluginData::FACE ? S32 : U8;
}

// Always three, given an array that CheckPart accepts.
DimensionVector BatchedDimensions(const LiteralBase& array) {
  DimensionVector dimensions = internal::ViewOf(array).extents;
  if (dimensions.size() == 2) dimensions.insert(dimensions.begin(), 1);
  return dimensions;
}

absl::Status CheckPart(absl::string_view name, const LiteralBase& array) {
  TF_RETURN_IF_ERROR(internal::CheckIsReal("a mesh", array.shape()));
  const DimensionVector dimensions = BatchedDimensions(array);
  constexpr int64_t kMost = std::numeric_limits<int32_t>::max();
  if (dimensions.size() == 3 && dimensions[0] <= kMost &&
      dimensions[1] <= kMost && dimensions[2] == 3) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(name, " must be [N,3] or [B,N,3], not ",
                   internal::Abbreviated(array.shape().ToString())));
}

// Checks that `array` shares its first `shared` dimensions with the vertices.
absl::Status CheckBeside(absl::string_view name, const LiteralBase& array,
                         const LiteralBase& vertices, int shared) {
  TF_RETURN_IF_ERROR(CheckPart(name, array));
  for (int d = 0; d < shared; ++d) {
    if (BatchedDimensions(array)[d] == BatchedDimensions(vertices)[d]) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(name, " ", array.shape().ToString(), " and vertices ",
                     vertices.shape().ToString(), " differ in the number of ",
                     d == 0 ? "meshes" : "points"));
  }
  return absl::OkStatus();
}

absl::Status CheckMesh(const LiteralBase& vertices, const MeshOptions& parts) {
  TF_RETURN_IF_ERROR(CheckPart("vertices", vertices));
  TF_RETURN_IF_ERROR(internal::CheckEach(
      "vertices", vertices,
      [](double x) {
        return std::isinf(x) || !std::isinf(static_cast<float>(x));
      },
      "too large for f32"));
  if (parts.faces) {
    TF_RETURN_IF_ERROR(CheckBeside("faces", *parts.faces, vertices, 1));
    const int64_t count = BatchedDimensions(vertices)[1];
    TF_RETURN_IF_ERROR(internal::CheckEach(
        "faces", *parts.faces,
        [&](double x) { return x >= 0 && x < count && x == std::floor(x); },
        absl::StrCat("no index into ",
                     internal::Counted(count, "vertex", "vertices"))));
  }
  if (parts.colors) {
    TF_RETURN_IF_ERROR(CheckBeside("colors", *parts.colors, vertices, 2));
    TF_RETURN_IF_ERROR(internal::CheckEach(
        "colors", *parts.colors, [](double x) { return x >= 0 && x <= 255; },
        "not within 0 to 255"));
  }
  return absl::OkStatus();
}

// `data` has all that the parts of the mesh share.
absl::Status AddPart(Part part, const LiteralBase& array, bool integer_form,
                     MeshPluginData data, Summary& summary) {
  const DimensionVector dimensions = BatchedDimensions(array);
  data.set_content_type(part);
  for (const int64_t size : dimensions) data.add_shape(size);

  Summary::Value& value = *summary.add_value();
  value.set_tag(
      absl::StrCat(data.name(), "_", MeshPluginData::ContentType_Name(part)));
  auto& plugin = *value.mutable_metadata()->mutable_plugin_data();
  plugin.set_plugin_name(internal::kMeshPlugin);
  plugin.set_content(data.SerializeAsString());

  TF_ASSIGN_OR_RETURN(const Literal converted,
                      array.Convert(integer_form ? ServedType(part) : F32));
  TF_ASSIGN_OR_RETURN(
      *value.mutable_tensor(),
      tf::ToTensorProto(converted, integer_form
                                       ? tf::TensorEncoding::kContent
                                       : tf::TensorEncoding::kTypedField));
  *value.mutable_tensor()->mutable_tensor_shape() =
      internal::TensorShapeOf(dimensions);
  return absl::OkStatus();
}

// A mesh whose parts are as they were stored.
struct StoredMesh {
  std::string tag;
  std::string config;
  std::map<Part, Literal> parts;
};

absl::Status CollectPart(const Summary::Value& value,
                         const InputOptions& options,
                         std::vector<StoredMesh>& meshes,
                         std::map<std::string, size_t>& places) {
  MeshPluginData data;
  if (!data.ParseFromString(value.metadata().plugin_data().content()) ||
      data.content_type() < MeshPluginData::VERTEX ||
      data.content_type() > MeshPluginData::COLOR) {
    return absl::InvalidArgumentError("its metadata names no part of a mesh");
  }
  const auto [place, is_new] = places.try_emplace(data.name(), meshes.size());
  if (is_new) meshes.push_back({data.name(), data.json_config()});
  TF_ASSIGN_OR_RETURN(Literal array,
                      tf::FromTensorProto(value.tensor(), options));
  auto& parts = meshes[place->second].parts;
  if (!parts.emplace(data.content_type(), std::move(array)).second) {
    return absl::InvalidArgumentError("the mesh has this part twice");
  }
  return absl::OkStatus();
}

absl::StatusOr<Mesh> ServedMesh(const StoredMesh& stored) {
  const auto find = [&](Part part) -> std::optional<LiteralSlice> {
    const auto found = stored.parts.find(part);
    if (found == stored.parts.end()) return std::nullopt;
    return LiteralSlice(found->second);
  };
  const std::optional<LiteralSlice> vertices = find(MeshPluginData::VERTEX);
  if (!vertices) return absl::InvalidArgumentError("it has no vertices");
  TF_RETURN_IF_ERROR(CheckMesh(
      *vertices, {find(MeshPluginData::FACE), find(MeshPluginData::COLOR)}));

  Mesh mesh = {.tag = stored.tag, .config = stored.config};
  for (const auto& [part, array] : stored.parts) {
    TF_ASSIGN_OR_RETURN(Literal served, array.Convert(ServedType(part)));
    TF_ASSIGN_OR_RETURN(served, served.Reshape(BatchedDimensions(array)));
    if (part == MeshPluginData::VERTEX) {
      mesh.vertices = std::move(served);
    } else {
      (part == MeshPluginData::FACE ? mesh.faces : mesh.colors) =
          std::move(served);
    }
  }
  return mesh;
}

}  // namespace

absl::StatusOr<Summary> MeshSummary(absl::string_view tag,
                                    const LiteralBase& vertices,
                                    const MeshOptions& options) {
  TF_RETURN_IF_ERROR(internal::CheckTag(tag));
  TF_RETURN_IF_ERROR(CheckMesh(vertices, options));
  const absl::StatusOr<std::string> config =
      internal::PythonJson(options.config);
  TF_RETURN_IF_ERROR(internal::WithContext("config", config.status()));

  std::map<Part, const LiteralBase*> parts = {
      {MeshPluginData::VERTEX, &vertices}};
  if (options.faces) parts[MeshPluginData::FACE] = &*options.faces;
  if (options.colors) parts[MeshPluginData::COLOR] = &*options.colors;
  MeshPluginData data;
  data.set_name(std::string(tag));
  data.set_json_config(*config);
  for (const auto& [part, array] : parts) {
    data.set_components(data.components() | 1U << part);
  }
  const bool integer_form =
      options.integer_form ||
      (options.faces &&
       internal::RangeOf(internal::ViewOf(*options.faces)).max >
           kLastExactFloat);

  Summary summary;
  for (const auto& [part, array] : parts) {
    TF_RETURN_IF_ERROR(AddPart(part, *array, integer_form, data, summary));
  }
  return summary;
}

absl::StatusOr<std::vector<Mesh>> MeshesFromSummary(
    const Summary& summary, const InputOptions& options) {
  std::vector<StoredMesh> stored;
  std::map<std::string, size_t> places;
  for (const Summary::Value& value : summary.value()) {
    if (internal::PluginOf(value) != internal::kMeshPlugin) continue;
    TF_RETURN_IF_ERROR(
        internal::WithContext(internal::Quoted(value.tag()),
                              CollectPart(value, options, stored, places)));
  }
  std::vector<Mesh> meshes;
  for (const StoredMesh& parts : stored) {
    absl::StatusOr<Mesh> mesh = ServedMesh(parts);
    TF_RETURN_IF_ERROR(internal::WithContext(
        "the mesh " + internal::Quoted(parts.tag), mesh.status()));
    meshes.push_back(*std::move(mesh));
  }
  return meshes;
}

}  // namespace xla::tensorboard
