#include "xla/tensorflow/tensor_proto.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <string>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/kernels/bit_packing.h"
#include "xla/kernels/convert.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_view.h"
#include "xla/tensorflow/internal/data_type.h"

namespace xla::tf {
namespace {

using ::google::protobuf::RepeatedField;
using internal::ElementType;
using internal::ElementTypeOf;
using internal::Warn;

// A field of TensorProto as a run of numbers of one type.
struct TypedField {
  absl::string_view name;
  PrimitiveType type;
  absl::string_view (*bytes)(const TensorProto& proto);
  void* (*resize)(TensorProto& proto, int count);
};

template <typename T>
absl::string_view BytesOf(const RepeatedField<T>& field) {
  return {reinterpret_cast<const char*>(field.data()),
          field.size() * sizeof(T)};
}
absl::string_view BytesOf(const std::string& field) { return field; }

template <typename T>
void* Resize(RepeatedField<T>* field, int count) {
  // Old protobuf has no resize, and new protobuf deprecates Resize.
  field->Clear();
  field->Reserve(count);
  std::fill_n(field->AddNAlreadyReserved(count), count, T{});
  return field->mutable_data();
}
void* Resize(std::string* field, int count) {
  field->resize(count);
  return field->data();
}

#define XLIT_TYPED_FIELD(name, type)                                   \
  TypedField {                                                         \
#name, type, [](const TensorProto& p) { return BytesOf(p.name()); }, \
        [](TensorProto& p, int n) { return Resize(p.mutable_##name(), n); } \
  }
constexpr TypedField kBool = XLIT_TYPED_FIELD(bool_val, PRED);
constexpr TypedField kInt = XLIT_TYPED_FIELD(int_val, S32);
constexpr TypedField kInt64 = XLIT_TYPED_FIELD(int64_val, S64);
constexpr TypedField kUint32 = XLIT_TYPED_FIELD(uint32_val, U32);
constexpr TypedField kUint64 = XLIT_TYPED_FIELD(uint64_val, U64);
constexpr TypedField kFloat8 = XLIT_TYPED_FIELD(float8_val, U8);
constexpr TypedField kHalf = XLIT_TYPED_FIELD(half_val, S32);
constexpr TypedField kFloat = XLIT_TYPED_FIELD(float_val, F32);
constexpr TypedField kDouble = XLIT_TYPED_FIELD(double_val, F64);
constexpr TypedField kScomplex = XLIT_TYPED_FIELD(scomplex_val, F32);
constexpr TypedField kDcomplex = XLIT_TYPED_FIELD(dcomplex_val, F64);
#undef XLIT_TYPED_FIELD

constexpr const TypedField* kTypedFields[] = {
    &kBool, &kInt,   &kInt64,  &kUint32,   &kUint64,  &kFloat8,
    &kHalf, &kFloat, &kDouble, &kScomplex, &kDcomplex};

// How elements of one type lie in a typed field: as `parts` numbers each, which
// are of type `as` in the literal. Narrow floats travel as their bits.
struct Placement {
  const TypedField* field;
  PrimitiveType as;
  int parts = 1;
};

Placement PlacementOf(const ElementType& type) {
  if (type.is_complex()) {
    return {type.type == C64 ? &kScomplex : &kDcomplex, type.part_type(), 2};
  }
  if (type.is_float() && type.bytes == 1) return {&kFloat8, U8};
  if (type.is_float() && type.bytes == 2) return {&kHalf, U16};
  for (const TypedField* field : kTypedFields) {
    if (field->type == type.type && field != &kFloat8) {
      return {field, type.type};
    }
  }
  return {&kInt, type.type};
}

void CopyOrConvert(PrimitiveType from, PrimitiveType to, const void* in,
                   void* out, int64_t count) {
  if (from == to) {
    internal::CopyBytes(in, out, count * ElementTypeOf(to).bytes);
  } else {
    internal::ConvertElements(from, to, in, out, count);
  }
}

void WriteTypedField(const internal::ArrayView& array, TensorProto& proto) {
  const Placement place = PlacementOf(ElementTypeOf(array.type));
  const PrimitiveType to = place.field->type;
  char* out = static_cast<char*>(
      place.field->resize(proto, array.count() * place.parts));
  internal::ForEachRun(array, [&](const char* run, int64_t count) {
    CopyOrConvert(place.as, to, run, out, count * place.parts);
    if (to == PRED) internal::TidyElements(PRED, out, count);
    out += count * place.parts * ElementTypeOf(to).bytes;
    return true;
  });
}

void WarnOfUnusedFields(const TensorProto& proto, const TypedField* used,
                        const InputOptions& options) {
  const auto warn = [&](absl::string_view name) {
    Warn(options.on_warning,
         absl::StrCat("the values in ", name, " are ignored: those of this ",
                      DataType_Name(proto.dtype()), " tensor come from ",
                      used == nullptr ? "tensor_content" : used->name));
  };
  for (const TypedField* field : kTypedFields) {
    if (field != used && !field->bytes(proto).empty()) warn(field->name);
  }
  if (!proto.string_val().empty()) warn("string_val");
}

// A narrow element has a byte to itself, whose upper bits may repeat its sign.
absl::Status ClearUpperBits(Literal& array, const InputOptions& options) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  const auto mask = static_cast<uint8_t>(type.value_mask());
  auto* const bytes = static_cast<uint8_t*>(array.untyped_data());
  bool has_stray_bits = false;
  for (int64_t i = 0, count = array.element_count(); i < count; ++i) {
    if (bytes[i] <= mask) continue;
    if (type.is_pred()) {
      return absl::InvalidArgumentError(
          absl::StrCat("byte ", i, " of tensor_content is ", bytes[i],
                       ", which is no bool"));
    }
    has_stray_bits |=
        !internal::IsNarrowElement(bytes[i], mask, type.is_signed());
    bytes[i] &= mask;
  }
  if (has_stray_bits) {
    Warn(options.on_warning,
         absl::StrCat("bits above the ", type.bits, " of each ", type.name,
                      " in tensor_content are ignored"));
  }
  return absl::OkStatus();
}

absl::StatusOr<Literal> ReadContent(const std::string& content,
                                    const Shape& shape,
                                    const InputOptions& options) {
  const ElementType& type = ElementTypeOf(shape.element_type());
  const int64_t size = ShapeUtil::ByteSizeOf(shape);
  if (static_cast<int64_t>(content.size()) != size) {
    return absl::InvalidArgumentError(absl::StrCat(
        "tensor_content has ", internal::Counted(content.size(), "byte"),
        ", but ", internal::Abbreviated(shape.ToString()), " needs ", size));
  }
  TF_ASSIGN_OR_RETURN(Literal array, Literal::Make(shape));
  internal::CopyBytes(content.data(), array.untyped_data(), size);
  if (type.bits < 8) TF_RETURN_IF_ERROR(ClearUpperBits(array, options));
  return array;
}

// Sets the elements from `given` on to the one before them, or to zero.
void RepeatLast(int64_t given, Literal& array) {
  const int64_t width = ElementTypeOf(array.shape().element_type()).bytes;
  const int64_t missing = array.element_count() - given;
  if (missing == 0) return;
  char* const rest = static_cast<char*>(array.untyped_data()) + given * width;
  if (given == 0) {
    std::memset(rest, 0, missing * width);
  } else {
    internal::CopyStrided({missing}, width, {rest - width, {0}}, {rest, {1}});
  }
}

absl::StatusOr<Literal> ReadTypedField(const TensorProto& proto,
                                       const Placement& place,
                                       const Shape& shape,
                                       const InputOptions& options) {
  const TypedField& field = *place.field;
  const ElementType& type = ElementTypeOf(shape.element_type());
  const absl::string_view bytes = field.bytes(proto);
  const int64_t numbers = bytes.size() / ElementTypeOf(field.type).bytes;
  const int64_t count = ShapeUtil::ElementsIn(shape);
  const int64_t given = std::min(numbers / place.parts, count);
  if ((count - given) * type.bytes > options.max_expansion_bytes) {
    return internal::ExpansionError(
        absl::StrCat(internal::Abbreviated(shape.ToString()), " with ",
                     internal::Counted(given, "value")),
        options.max_expansion_bytes);
  }
  const int64_t used = given * place.parts;
  if (numbers > used) {
    Warn(options.on_warning,
         absl::StrCat(field.name, " has ", internal::Counted(numbers, "number"),
                      ", of which ", internal::Abbreviated(shape.ToString()),
                      " takes ", used, "; the rest is ignored"));
  }
  if (field.type != place.as) {
    const int64_t wrapped = internal::FindFirstUnrepresentable(
        field.type, place.as, bytes.data(), used);
    if (wrapped < used) {
      Warn(options.on_warning,
           absl::StrCat(field.name, "[", wrapped, "] is outside the range of ",
                        type.name, "; its low bits are kept"));
    }
  }
  TF_ASSIGN_OR_RETURN(Literal array, Literal::Make(shape));
  CopyOrConvert(field.type, place.as, bytes.data(), array.untyped_data(), used);
  RepeatLast(given, array);
  return array;
}

}  // namespace

absl::StatusOr<TensorProto> ToTensorProto(const LiteralBase& array,
                                          TensorEncoding encoding) {
  TF_RETURN_IF_ERROR(internal::CheckIsTensor(array.shape()));
  const internal::ArrayView view = internal::ViewOf(array);
  const int64_t size = view.count() * view.element_bytes;
  if (size > std::numeric_limits<int>::max()) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "a TensorProto holds at most 2 GiB, not ", internal::HumanBytes(size),
        "; a checkpoint has no limit"));
  }
  TensorProto proto;
  proto.set_dtype(internal::DataTypeOf(view.type));
  *proto.mutable_tensor_shape() = internal::TensorShapeOf(view.extents);
  if (encoding == TensorEncoding::kTypedField) {
    WriteTypedField(view, proto);
  } else {
    void* content = Resize(proto.mutable_tensor_content(), size);
    internal::CopyArray(
        view, internal::MutableRowMajorView(view.type, view.extents, content));
    if (view.type == PRED) {
      internal::TidyElements(PRED, static_cast<char*>(content), size);
    }
  }
  return proto;
}

absl::StatusOr<Literal> FromTensorProto(const TensorProto& proto,
                                        const InputOptions& options) {
  TF_ASSIGN_OR_RETURN(
      const Shape shape,
      internal::ShapeOfTensor(proto.dtype(), proto.tensor_shape()));
  const Placement place = PlacementOf(ElementTypeOf(shape.element_type()));
  const bool has_content = !proto.tensor_content().empty();
  TF_ASSIGN_OR_RETURN(Literal array,
                      has_content
                          ? ReadContent(proto.tensor_content(), shape, options)
                          : ReadTypedField(proto, place, shape, options));
  WarnOfUnusedFields(proto, has_content ? nullptr : place.field, options);
  return array;
}

}  // namespace xla::tf
