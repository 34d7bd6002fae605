// Shapes and layouts to and from their protobuf messages.

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "xla/base/status_macros.h"
#include "xla/layout.h"
#include "xla/primitive_util.h"
#include "xla/shape.h"
#include "xla/shape/shape_validation.h"
#include "xla/shape_index.h"
#include "xla/shape_util.h"
#include "xla/util_errors.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

template <typename List, typename Field>
void AddAll(const List& values, Field* field) {
  field->Add(values.begin(), values.end());
}

// Finds what the conversion to a Shape would hide from the validator, and
// bounds the depth of that conversion's recursion.
absl::Status CheckMessage(const ShapeProto& proto, int depth) {
  const bool nests = proto.element_type() == TUPLE ||
                     proto.tuple_shapes_size() > 0 ||
                     proto.layout().has_physical_shape();
  if (nests && depth >= internal::kMaxNesting) {
    return internal::NestedTooDeeply();
  }
  if (proto.dimensions_size() > internal::kMaxRank) {
    return internal::RankTooHigh();
  }
  const int flags = proto.is_dynamic_dimension_size();
  if (flags != 0 && flags != proto.dimensions_size()) {
    return InvalidArgument(
        "a ShapeProto has %d entries in dimensions but %d in "
        "is_dynamic_dimension",
        proto.dimensions_size(), flags);
  }
  for (const ShapeProto& member : proto.tuple_shapes()) {
    TF_RETURN_IF_ERROR(CheckMessage(member, depth + 1));
  }
  return proto.layout().has_physical_shape()
             ? CheckMessage(proto.layout().physical_shape(), depth + 1)
             : absl::OkStatus();
}

void ReadSparseFields(const LayoutProto& proto, Layout* layout) {
  for (const int level : proto.dim_level_types()) {
    layout->add_dim_level_type(static_cast<DimLevelType>(level));
  }
  for (const bool unique : proto.dim_unique()) layout->add_dim_unique(unique);
  for (const bool ordered : proto.dim_ordered()) {
    layout->add_dim_ordered(ordered);
  }
  layout->set_index_primitive_type(proto.index_primitive_type())
      .set_pointer_primitive_type(proto.pointer_primitive_type());
  if (proto.has_physical_shape()) {
    *layout->mutable_physical_shape() = Shape(proto.physical_shape());
  }
}

}  // namespace

Tile Tile::CreateFromProto(const TileProto& proto) {
  return Tile(proto.dimensions());
}

absl::StatusOr<Tile> Tile::FromProto(const TileProto& proto) {
  Tile tile = CreateFromProto(proto);
  TF_RETURN_IF_ERROR(internal::ValidateTile(tile));
  return tile;
}

TileProto Tile::ToProto() const {
  TileProto proto;
  AddAll(sizes_, proto.mutable_dimensions());
  return proto;
}

SplitConfig SplitConfig::CreateFromProto(const SplitConfigProto& proto) {
  return {proto.dimension(), proto.split_indices()};
}

SplitConfigProto SplitConfig::ToProto() const {
  SplitConfigProto proto;
  proto.set_dimension(dimension_);
  AddAll(cuts_, proto.mutable_split_indices());
  return proto;
}

Layout Layout::CreateFromProto(const LayoutProto& proto) {
  Layout layout(proto.minor_to_major());
  for (const TileProto& tile : proto.tiles()) {
    *layout.add_tiles() = Tile::CreateFromProto(tile);
  }
  for (const SplitConfigProto& split : proto.split_configs()) {
    layout.add_split_configs(SplitConfig::CreateFromProto(split));
  }
  // Writers that predate the field leave it at 0, and mean no padding.
  const int64_t tail = proto.tail_padding_alignment_in_elements();
  layout.set_tail_padding_alignment_in_elements(tail == 0 ? 1 : tail)
      .set_element_size_in_bits(proto.element_size_in_bits())
      .set_memory_space(proto.memory_space())
      .set_dynamic_shape_metadata_prefix_bytes(
          proto.dynamic_shape_metadata_prefix_bytes());
  ReadSparseFields(proto, &layout);
  return layout;
}

absl::StatusOr<Layout> Layout::FromProto(const LayoutProto& proto) {
  TF_RETURN_IF_ERROR(CheckMessage(proto.physical_shape(), /*depth=*/1));
  Layout layout = CreateFromProto(proto);
  TF_RETURN_IF_ERROR(internal::ValidateLayoutAlone(layout));
  return layout;
}

void Layout::ToProto(LayoutProto& proto) const {
  proto.Clear();
  AddAll(minor_to_major_, proto.mutable_minor_to_major());
  proto.set_tail_padding_alignment_in_elements(
      tail_padding_alignment_in_elements());
  if (!attributes_) return;

  for (const Tile& tile : tiles()) *proto.add_tiles() = tile.ToProto();
  for (const SplitConfig& split : split_configs()) {
    *proto.add_split_configs() = split.ToProto();
  }
  proto.set_element_size_in_bits(element_size_in_bits());
  proto.set_memory_space(memory_space());
  proto.set_dynamic_shape_metadata_prefix_bytes(
      dynamic_shape_metadata_prefix_bytes());
  AddAll(attributes_->dim_level_types, proto.mutable_dim_level_types());
  AddAll(attributes_->dim_unique, proto.mutable_dim_unique());
  AddAll(attributes_->dim_ordered, proto.mutable_dim_ordered());
  proto.set_index_primitive_type(index_primitive_type());
  proto.set_pointer_primitive_type(pointer_primitive_type());
  if (has_physical_shape()) {
    physical_shape().ToProto(*proto.mutable_physical_shape());
  }
}

LayoutProto Layout::ToProto() const {
  LayoutProto proto;
  ToProto(proto);
  return proto;
}

Shape::Shape(const ShapeProto& proto)
    : element_type_(proto.element_type()),
      // As in XLA, the layout that old writers put on tuples is dropped.
      has_layout_(proto.has_layout() && IsArray()),
      sizes_(proto.dimensions().begin(), proto.dimensions().end()),
      dynamic_(proto.is_dynamic_dimension().begin(),
               proto.is_dynamic_dimension().end()),
      members_(proto.tuple_shapes().begin(), proto.tuple_shapes().end()) {
  dynamic_.resize(sizes_.size());
  if (has_layout_) layout_ = Layout::CreateFromProto(proto.layout());
  // Anything else under BUFFER stays as it is, for the validator to refuse.
  if (element_type_ == BUFFER && sizes_.empty() && members_.size() == 1 &&
      members_[0].IsArrayExcludingBuffer()) {
    *this = std::move(members_[0]);
    is_buffer_ = true;
  }
}

absl::StatusOr<Shape> Shape::FromProto(const ShapeProto& proto) {
  TF_RETURN_IF_ERROR(CheckMessage(proto, /*depth=*/0));
  Shape shape(proto);
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(shape));
  return shape;
}

void Shape::ToProto(ShapeProto& proto) const {
  proto.Clear();
  proto.set_element_type(element_type_including_buffer());
  if (is_buffer_) return buffer_shape().ToProto(*proto.add_tuple_shapes());
  AddAll(sizes_, proto.mutable_dimensions());
  AddAll(dynamic_, proto.mutable_is_dynamic_dimension());
  for (const Shape& member : members_) {
    member.ToProto(*proto.add_tuple_shapes());
  }
  if (has_layout_) layout_.ToProto(*proto.mutable_layout());
}

ShapeProto Shape::ToProto() const {
  ShapeProto proto;
  ToProto(proto);
  return proto;
}

std::string Shape::SerializeAsString() const {
  return ToProto().SerializeAsString();
}

std::string Shape::DebugString() const { return ToProto().DebugString(); }

std::string Shape::ShortDebugString() const {
  return ToProto().ShortDebugString();
}

ShapeIndex ShapeIndex::FromProto(const ShapeIndexProto& proto) {
  return ShapeIndex(ShapeIndexView(proto.indexes()));
}

ShapeIndexProto ShapeIndex::ToProto() const {
  ShapeIndexProto proto;
  AddAll(*this, proto.mutable_indexes());
  return proto;
}

ProgramShape::ProgramShape(const ProgramShapeProto& proto)
    : parameters_(proto.parameters().begin(), proto.parameters().end()),
      names_(proto.parameter_names().begin(), proto.parameter_names().end()),
      result_(proto.result()) {}

absl::StatusOr<ProgramShape> ProgramShape::FromProto(
    const ProgramShapeProto& proto) {
  if (proto.parameter_names_size() > proto.parameters_size()) {
    return InvalidArgument("a ProgramShapeProto has %d names for %d parameters",
                           proto.parameter_names_size(),
                           proto.parameters_size());
  }
  ProgramShape program;
  for (const ShapeProto& parameter : proto.parameters()) {
    TF_ASSIGN_OR_RETURN(*program.add_parameters(), Shape::FromProto(parameter));
  }
  program.names_.assign(proto.parameter_names().begin(),
                        proto.parameter_names().end());
  TF_ASSIGN_OR_RETURN(program.result_, Shape::FromProto(proto.result()));
  return program;
}

ProgramShapeProto ProgramShape::ToProto() const {
  ProgramShapeProto proto;
  for (const Shape& shape : parameters_) shape.ToProto(*proto.add_parameters());
  for (const std::string& name : names_) proto.add_parameter_names(name);
  result_.ToProto(*proto.mutable_result());
  return proto;
}

std::string ProgramShape::DebugString() const {
  return ToProto().DebugString();
}

std::string ProgramShape::ShortDebugString() const {
  return ToProto().ShortDebugString();
}

}  // namespace xla
