// Literals to and from LiteralProto.

#include <algorithm>
#include <limits>
#include <string>
#include <type_traits>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "xla/base/buffer.h"
#include "xla/base/message.h"
#include "xla/kernels/copy.h"
#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::RepeatedField;
using internal::Brief;
using internal::ElementType;
using internal::ElementTypeOf;
using internal::Invalid;
using internal::LiteralAccess;
using internal::LiteralPiece;

// glibc gives its heap back to the system once twice the largest block is free.
// A field and its serialized copy are just that much, so each call would fault
// all its pages in again. Spare room, never touched, keeps them under the mark.
constexpr int64_t WithSpareRoom(int64_t size) { return size + size / 16; }

// Protobuf counts the entries of a repeated field in an int.
template <typename T>
char* Resize(RepeatedField<T>* field, int64_t bytes) {
  constexpr int64_t kMaxCount = std::numeric_limits<int>::max();
  const int64_t count = bytes / static_cast<int64_t>(sizeof(T));
  if (count > kMaxCount) {
    internal::AbortWith(Invalid(
        "ToProto: ", count, " values are too many for a proto; use Serialize"));
  }
  field->Reserve(static_cast<int>(std::min(WithSpareRoom(count), kMaxCount)));
  return reinterpret_cast<char*>(
      field->AddNAlreadyReserved(static_cast<int>(count)));
}

// A field of numbers, which in memory are the very bytes of the elements.
struct NumberField {
  absl::string_view (*bytes)(const LiteralProto& proto);
  char* (*resize)(LiteralProto& proto, int64_t bytes);
};

template <auto kMutable, typename T,
          const RepeatedField<T>& (LiteralProto::*kGet)() const>
constexpr NumberField kField = {
    [](const LiteralProto& proto) {
      const RepeatedField<T>& field = (proto.*kGet)();
      if (field.empty()) return absl::string_view();
      return absl::string_view(reinterpret_cast<const char*>(field.data()),
                               field.size() * sizeof(T));
    },
    [](LiteralProto& proto, int64_t bytes) {
      return Resize((proto.*kMutable)(), bytes);
    }};

// Null for the types that are kept in a field of bytes.
const NumberField* NumberFieldOf(PrimitiveType type) {
  using P = LiteralProto;
  // clang-format off
  switch (type) {
    case PRED: return &kField<&P::mutable_preds, bool,     &P::preds>;
    case S32:  return &kField<&P::mutable_s32s,  int32_t,  &P::s32s>;
    case S64:  return &kField<&P::mutable_s64s,  int64_t,  &P::s64s>;
    case U32:  return &kField<&P::mutable_u32s,  uint32_t, &P::u32s>;
    case U64:  return &kField<&P::mutable_u64s,  uint64_t, &P::u64s>;
    case F32:  return &kField<&P::mutable_f32s,  float,    &P::f32s>;
    case F64:  return &kField<&P::mutable_f64s,  double,   &P::f64s>;
    case C64:  return &kField<&P::mutable_c64s,  float,    &P::c64s>;
    case C128: return &kField<&P::mutable_c128s, double,   &P::c128s>;
    default:   return nullptr;
  }
  // clang-format on
}

const FieldDescriptor* DescriptorOf(PrimitiveType type) {
  return LiteralProto::descriptor()->FindFieldByNumber(
      ElementTypeOf(type).proto_field);
}

// The bytes of the elements. They lie in `proto` or in `scratch`.
absl::string_view ElementBytes(const LiteralProto& proto, PrimitiveType type,
                               std::string& scratch) {
  if (const NumberField* field = NumberFieldOf(type)) {
    return field->bytes(proto);
  }
  return LiteralProto::GetReflection()->GetStringReference(
      proto, DescriptorOf(type), &scratch);
}

void WriteElements(const LiteralPiece& array, LiteralProto& proto) {
  const PrimitiveType type = array.shape().element_type();
  const int64_t size = array.size_bytes();
  if (size == 0) return;
  if (const NumberField* field = NumberFieldOf(type)) {
    char* out = field->resize(proto, size);
    internal::AdviseHugePages(out, size);
    internal::CopyBytes(array.data(), out, size);
    internal::TidyElements(type, out, array.element_count());
    return;
  }
  std::string bytes;
  bytes.reserve(WithSpareRoom(size));
  internal::AdviseHugePages(bytes.data(), size);
  bytes.append(array.data(), size);
  internal::TidyElements(type, bytes.data(), array.element_count());
  LiteralProto::GetReflection()->SetString(&proto, DescriptorOf(type),
                                           std::move(bytes));
}

void Write(const LiteralPiece& piece, LiteralProto& proto) {
  piece.shape().ToProto(*proto.mutable_shape());
  for (const LiteralPiece& member : piece.members()) {
    Write(member, *proto.add_tuple_literals());
  }
  if (!piece.shape().IsArray()) return;
  if (piece.data() != nullptr) WriteElements(piece, proto);
  if (piece.shape().is_static()) return;
  for (const int32_t size : internal::StoredSizes(piece)) {
    proto.add_dynamic_sizes(size);
  }
}

absl::Status CheckElementCount(const LiteralProto& proto,
                               const LiteralPiece& array, bool may_be_empty) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  std::string scratch;
  const auto size =
      static_cast<int64_t>(ElementBytes(proto, type.type, scratch).size());
  if (size == array.size_bytes() || (size == 0 && may_be_empty)) {
    return absl::OkStatus();
  }
  return Invalid("Expected ", array.element_count(),
                 " elements in LiteralProto for ", Brief(array.shape()),
                 ", but its field ", DescriptorOf(type.type)->name(), " has ",
                 size / type.bytes,
                 size % type.bytes == 0 ? "" : " and part of another");
}

absl::Status ReadDynamicSizes(const LiteralProto& proto, LiteralPiece& array) {
  // TensorFlow 2.19 wrote none. Its files must open, though XLA now refuses.
  if (proto.dynamic_sizes().empty()) return absl::OkStatus();
  if (proto.dynamic_sizes_size() != array.shape().rank()) {
    return Invalid(
        "LiteralProto has ",
        internal::Counted(proto.dynamic_sizes_size(), "dynamic size"), ", but ",
        Brief(array.shape()), " needs ", array.shape().rank());
  }
  return internal::WithContext(
      "dynamic_sizes is out of range",
      internal::SetStoredSizes(proto.dynamic_sizes(), array));
}

absl::Status CheckStoredShape(const Shape& shape) {
  if (LayoutUtil::HasLayout(shape)) return internal::CheckFitsLiteral(shape);
  return Invalid("LiteralProto has no layout in ", internal::Describe(shape),
                 ", so the order of its values is unknown");
}

absl::StatusOr<Shape> ReadShape(const LiteralProto& proto) {
  if (!proto.has_shape()) return Invalid("LiteralProto has no shape");
  return Shape::FromProto(proto.shape());
}

absl::Status ReadOutline(const LiteralProto& proto, const Shape& shape,
                         LiteralPiece& piece, bool may_be_empty);

absl::Status ReadMemberOutline(const LiteralProto& proto, const Shape& declared,
                               LiteralPiece& piece, bool may_be_empty) {
  TF_ASSIGN_OR_RETURN(const Shape own, ReadShape(proto));
  if (!ShapeUtil::Equal(own, declared)) {
    return Invalid("its shape is ", internal::Describe(own),
                   ", but the tuple declares ", internal::Describe(declared));
  }
  return ReadOutline(proto, declared, piece, may_be_empty);
}

// Checks `proto` against its `shape`, and reads all but the elements.
absl::Status ReadOutline(const LiteralProto& proto, const Shape& shape,
                         LiteralPiece& piece, bool may_be_empty) {
  if (shape.IsOpaque()) return Invalid("a LiteralProto cannot be opaque");
  if (shape.IsArray()) {
    TF_RETURN_IF_ERROR(CheckElementCount(proto, piece, may_be_empty));
    return ReadDynamicSizes(proto, piece);
  }
  const int members = static_cast<int>(piece.members().size());
  if (proto.tuple_literals_size() != members) {
    return Invalid("Expected ", members, " tuple elements for ", Brief(shape),
                   ", but the LiteralProto has ", proto.tuple_literals_size());
  }
  for (int i = 0; i < members; ++i) {
    const absl::Status status =
        ReadMemberOutline(proto.tuple_literals(i), shape.tuple_shapes(i),
                          piece.members()[i], may_be_empty);
    if (!status.ok()) {
      return internal::WithContext(absl::StrCat("member ", i), status);
    }
  }
  return absl::OkStatus();
}

void ReadElements(const LiteralProto& proto, const LiteralPiece& piece) {
  for (size_t i = 0; i < piece.members().size(); ++i) {
    ReadElements(proto.tuple_literals(static_cast<int>(i)), piece.members()[i]);
  }
  if (!piece.shape().IsArray()) return;
  const PrimitiveType type = piece.shape().element_type();
  std::string scratch;
  const absl::string_view bytes = ElementBytes(proto, type, scratch);
  if (bytes.empty()) return internal::ZeroCells(piece);
  internal::CopyBytes(bytes.data(), piece.data(), piece.size_bytes());
  if (internal::HasUnusedBits(type)) {
    internal::TidyElements(type, piece.data(), piece.element_count());
  }
}

}  // namespace

LiteralProto LiteralBase::ToProto() const {
  LiteralProto proto;
  Write(*root_, proto);
  return proto;
}

absl::StatusOr<Literal> MutableLiteralBase::CreateFromProto(
    const LiteralProto& proto, bool prohibit_empty_literal) {
  const absl::StatusOr<Shape> shape = ReadShape(proto);
  TF_RETURN_IF_ERROR(shape.status());
  TF_RETURN_IF_ERROR(CheckStoredShape(*shape));
  Literal literal;
  LiteralPiece& root = LiteralAccess::MutableRoot(literal);
  root.Init(*shape);
  TF_RETURN_IF_ERROR(ReadOutline(proto, *shape, root, !prohibit_empty_literal));
  TF_RETURN_IF_ERROR(root.Allocate());
  ReadElements(proto, root);
  return literal;
}

}  // namespace xla
