#include "xla/io/internal/onnx/tensor_reader.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/numeric/bits.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/onnx/schema.h"
#include "xla/io/internal/onnx/typed_fields.h"
#include "xla/io/internal/stored_array.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla::internal::onnx {
namespace {

// The fields of SparseTensorProto.
constexpr int kSparseValues = 1;
constexpr int kSparseIndices = 2;
constexpr int kSparseDims = 3;

bool IsTypedField(int number) {
  return (number >= kFloatData && number <= kInt64Data) ||
         number == kDoubleData || number == kUint64Data;
}

absl::StatusOr<Shape> ShapeOf(PrimitiveType type,
                              absl::Span<const int64_t> dims,
                              absl::string_view context) {
  for (const int64_t size : dims) {
    // The least int64 would pass for a dimension without a bound.
    if (size < 0) return Invalid(context, ": a dimension has the size ", size);
  }
  absl::StatusOr<Shape> shape = ShapeUtil::MakeValidatedShape(type, dims);
  TF_RETURN_IF_ERROR(WithContext(context, shape.status()));
  return shape;
}

// The row-major place of each value. An index is a place already, or has a
// coordinate for each dimension.
absl::StatusOr<std::vector<int64_t>> PlacesOf(const Literal& indices,
                                              const Shape& shape) {
  const DimensionVector bounds =
      indices.shape().rank() == 1
          ? DimensionVector{ShapeUtil::ElementsIn(shape)}
          : DimensionVector(shape.dimensions().begin(),
                            shape.dimensions().end());
  std::vector<int64_t> places(indices.shape().dimensions(0));
  const int64_t* next = indices.data<int64_t>().data();
  for (int64_t& place : places) {
    for (const int64_t bound : bounds) {
      if (*next < 0 || *next >= bound || ShapeUtil::IsZeroElementArray(shape)) {
        return Invalid("the sparse index ", *next, " is outside ",
                       Brief(shape));
      }
      place = place * bound + *next++;
    }
  }
  std::vector<int64_t> sorted = places;
  absl::c_sort(sorted);
  if (absl::c_adjacent_find(sorted) != sorted.end()) {
    return Invalid("two sparse values have the same index");
  }
  return places;
}

absl::StatusOr<Literal> Densify(const Literal& values, const Literal& indices,
                                const Shape& shape, int64_t max_expansion) {
  if (ShapeUtil::ByteSizeOf(shape) - values.size_bytes() > max_expansion) {
    return ExpansionError("the sparse tensor", max_expansion);
  }
  TF_ASSIGN_OR_RETURN(const auto places, PlacesOf(indices, shape));
  TF_ASSIGN_OR_RETURN(Literal dense, Literal::Make(shape));
  auto* const to = static_cast<char*>(dense.untyped_data());
  const auto* const from = static_cast<const char*>(values.untyped_data());
  const int width = ElementTypeOf(shape.element_type()).bytes;
  std::fill_n(to, dense.size_bytes(), 0);
  for (size_t i = 0; i < places.size(); ++i) {
    std::memcpy(to + places[i] * width, from + i * width, width);
  }
  return dense;
}

}  // namespace

std::string DimsAndType(absl::Span<const int64_t> dims, uint64_t data_type) {
  std::string fields;
  for (const int64_t size : dims) AppendVarintField(kDims, size, fields);
  AppendVarintField(kDataType, data_type, fields);
  return fields;
}

absl::Status TensorReader::AddDims(const WireField& field,
                                   std::vector<int64_t>& dims) {
  TF_RETURN_IF_ERROR(
      wire_.ForEachNumber(field, Wire::kVarint, [&](uint64_t size) {
        if (dims.size() <= kMaxRank) dims.push_back(static_cast<int64_t>(size));
      }));
  if (dims.size() <= kMaxRank) return absl::OkStatus();
  return Invalid(wire_.file().name(), ": the tensor at byte ", field.tag.begin,
                 " has more than ", kMaxRank, " dimensions");
}

absl::Status TensorReader::AddExternalKey(WireRange pair,
                                          ExternalPlace& place) {
  std::string key;
  std::string value;
  TF_RETURN_IF_ERROR(
      wire_.ForEach(pair, [&](const WireField& field) -> absl::Status {
        if (!field.Is(1) && !field.Is(2)) return absl::OkStatus();
        TF_ASSIGN_OR_RETURN((field.Is(1) ? key : value),
                            wire_.Text(field.payload));
        return absl::OkStatus();
      }));
  if (key == "location") place.location = value;
  if (key == "offset") place.offset = value;
  if (key == "length") place.length = value;
  return absl::OkStatus();
}

absl::Status TensorReader::AddField(const WireField& field, Tensor& tensor) {
  if (field.number == kDims) return AddDims(field, tensor.dims);
  if (field.Is(kExternalData)) {
    return AddExternalKey(field.payload, tensor.place);
  }
  if (field.Is(kDataType, Wire::kVarint)) {
    tensor.data_type = field.value;
  } else if (field.Is(kSegment)) {
    tensor.is_segment = true;
  } else if (IsTypedField(field.number)) {
    if (field.payload.size() > 0) tensor.typed_fields |= 1U << field.number;
  } else if (field.Is(kName)) {
    TF_ASSIGN_OR_RETURN(tensor.name, wire_.Text(field.payload));
  } else if (field.Is(kRawData)) {
    tensor.raw_data = field.payload;
  } else if (field.Is(kDataLocation, Wire::kVarint)) {
    tensor.is_external = field.value != 0;
  } else if (field.Is(kDocString) || field.number > kDataLocation) {
    tensor.others.push_back(field);
  } else {
    return wire_.WrongType(field, "tensor of ONNX");
  }
  return absl::OkStatus();
}

absl::StatusOr<Tensor> TensorReader::Parse(WireRange message) {
  Tensor tensor = {message};
  TF_RETURN_IF_ERROR(wire_.ForEach(message, [&](const WireField& field) {
    return AddField(field, tensor);
  }));
  return tensor;
}

absl::StatusOr<SparseTensor> TensorReader::ParseSparse(WireRange message) {
  SparseTensor sparse;
  TF_RETURN_IF_ERROR(
      wire_.ForEach(message, [&](const WireField& field) -> absl::Status {
        if (field.number == kSparseDims) return AddDims(field, sparse.dims);
        if (!field.Is(kSparseValues) && !field.Is(kSparseIndices)) {
          return wire_.WrongType(field, "sparse tensor of ONNX");
        }
        TF_ASSIGN_OR_RETURN(
            (field.Is(kSparseValues) ? sparse.values : sparse.indices),
            Parse(field.payload));
        return absl::OkStatus();
      }));
  return sparse;
}

absl::StatusOr<io::Entry> TensorReader::OpaqueEntryOf(const std::string& name,
                                                      const Tensor& tensor) {
  const std::string context = EntryContext(wire_.file().name(), name);
  StoredForm stored = {kEncoding, nullptr,
                       DimsAndType(tensor.dims, tensor.data_type)};
  if (tensor.is_external) {
    const auto bytes = external_.Find(tensor.place, std::nullopt);
    TF_RETURN_IF_ERROR(WithContext(context, bytes.status()));
    stored.encoding = "bytes";
    stored.data = DataIn(*bytes);
  } else {
    WireRemainder values;
    TF_RETURN_IF_ERROR(
        wire_.ForEach(tensor.message, [&](const WireField& field) {
          if (IsTypedField(field.number) || field.Is(kRawData) ||
              field.Is(kSegment)) {
            values.Keep(field);
          }
          return absl::OkStatus();
        }));
    stored.data = std::move(values).DataIn(wire_.file());
  }
  const std::string what =
      tensor.is_segment ? "is one segment of a larger one"
      : tensor.data_type == kStringType
          ? "holds strings, which are no element type of a literal"
          : absl::StrCat("has the unknown data type ", tensor.data_type);
  return OpaqueEntry(
      name,
      absl::UnimplementedError(absl::StrCat(context, ": the tensor ", what)),
      std::move(stored));
}

absl::StatusOr<io::Entry> TensorReader::EntryOf(const std::string& name,
                                                const Tensor& tensor) {
  const std::string context = EntryContext(wire_.file().name(), name);
  const WarningCallback& on_warning = reading_.options.on_warning;
  if (tensor.data_type == 0) {
    return Invalid(context, ": the tensor has no data type: it is cut short, ",
                   "or another kind of message");
  }
  const DataType* type = DataTypeNumbered(tensor.data_type);
  if (type == nullptr || tensor.is_segment) return OpaqueEntryOf(name, tensor);
  TF_ASSIGN_OR_RETURN(const Shape shape,
                      ShapeOf(type->type, tensor.dims, context));

  // External data wins over `raw_data`, and that over the typed field.
  const bool has_raw = tensor.raw_data.size() > 0;
  const int used = tensor.is_external ? kExternalData
                   : has_raw          ? kRawData
                                      : type->field;
  const unsigned unused =
      (tensor.typed_fields | (has_raw ? 1U << kRawData : 0)) & ~(1U << used);
  if (unused != 0) {
    Warn(on_warning,
         absl::StrCat(context, ": the values in field ",
                      absl::countr_zero(unused),
                      " are no part of the tensor and are ignored"));
  }
  if (used == type->field) {
    return TypedFieldsEntry(name, shape, wire_, tensor.message, on_warning);
  }
  const int64_t needed = RawSizeOf(shape);
  const absl::StatusOr<InputFile> bytes =
      tensor.is_external ? external_.Find(tensor.place, needed)
                         : wire_.Part(tensor.raw_data);
  if (!bytes.ok()) {
    return LostEntry(name, shape, WithContext(context, bytes.status()));
  }
  if (bytes->size() != needed) {
    return absl::DataLossError(absl::StrCat(
        context, ": ", Brief(shape), " needs ", Counted(needed, "byte"),
        ", but raw_data has ", bytes->size()));
  }
  return io::Entry(
      name, shape,
      StoredSourceOf({*bytes, shape, {.packed_bits = PackedBitsOf(type->type)}},
                     context, on_warning));
}

absl::StatusOr<io::Entry> TensorReader::EntryOf(const std::string& name,
                                                const SparseTensor& sparse) {
  const std::string context = EntryContext(wire_.file().name(), name);
  TF_ASSIGN_OR_RETURN(const io::Entry values, EntryOf(name, sparse.values));
  TF_ASSIGN_OR_RETURN(const io::Entry indices, EntryOf(name, sparse.indices));
  TF_RETURN_IF_ERROR(values.shape().status());
  TF_RETURN_IF_ERROR(indices.shape().status());
  TF_ASSIGN_OR_RETURN(const Shape shape, ShapeOf(values.shape()->element_type(),
                                                 sparse.dims, context));
  std::vector<int64_t> with_rank = sparse.values.dims;
  with_rank.push_back(shape.rank());
  if (values.shape()->rank() != 1 || indices.shape()->element_type() != S64 ||
      (sparse.indices.dims != sparse.values.dims &&
       sparse.indices.dims != with_rank)) {
    return Invalid(context, ": the sparse indices ", Brief(*indices.shape()),
                   " do not fit the values ", Brief(*values.shape()));
  }
  const int64_t limit = reading_.options.max_expansion_bytes;
  return LazyEntry(name, shape, [=]() -> absl::StatusOr<Literal> {
    TF_ASSIGN_OR_RETURN(const Literal numbers, values.Read());
    TF_ASSIGN_OR_RETURN(const Literal places, indices.Read());
    absl::StatusOr<Literal> dense = Densify(numbers, places, shape, limit);
    TF_RETURN_IF_ERROR(WithContext(context, dense.status()));
    return dense;
  });
}

}  // namespace xla::internal::onnx
