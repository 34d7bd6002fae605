// Literal::Serialize and Deserialize. The form is little-endian:
//
//   8 bytes          the length of the ShapeProto
//   the ShapeProto   of the whole literal
//   for each array   if it is dynamic, an int32 size for every dimension; then
//                    its elements as they lie, packed if under 8 bits wide

#include <algorithm>
#include <string>

#include "xla/base/buffer.h"
#include "xla/base/message.h"
#include "xla/kernels/bit_packing.h"
#include "xla/kernels/copy.h"
#include "xla/literal.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla {
namespace {

using internal::Brief;
using internal::Counted;
using internal::Invalid;
using internal::LiteralPiece;

using Writer = absl::FunctionRef<void(absl::string_view)>;

constexpr int64_t kLengthBytes = sizeof(uint64_t);

int BitsOf(const LiteralPiece& array) {
  return internal::ElementTypeOf(array.shape().element_type()).bits;
}

int64_t SizesBytes(const LiteralPiece& array) {
  if (array.shape().is_static()) return 0;
  return array.shape().rank() * static_cast<int64_t>(sizeof(int32_t));
}

int64_t ElementsBytes(const LiteralPiece& array) {
  if (BitsOf(array) >= 8) return array.size_bytes();
  return internal::PackedSize(BitsOf(array), array.element_count());
}

absl::Status CheckHasValues(const LiteralPiece& root) {
  absl::Status status;
  root.ForEachArray([&status](const LiteralPiece& array) {
    status.Update(array.CheckArray("Serialize"));
  });
  return status;
}

void WritePacked(const LiteralPiece& array, Writer write) {
  constexpr int64_t kBatch = 32768;  // A whole number of bytes at any width.
  char packed[kBatch];
  const int64_t total = array.element_count();
  std::string preds;
  for (int64_t begin = 0; begin < total; begin += kBatch) {
    const int64_t count = std::min(kBatch, total - begin);
    const char* elements = array.data() + begin;
    // Packing keeps the lowest bit, which a true byte need not have.
    if (array.shape().element_type() == PRED) {
      internal::TidyElements(PRED, preds.assign(elements, count).data(), count);
      elements = preds.data();
    }
    internal::PackBits(BitsOf(array), elements, packed, count);
    write(
        absl::string_view(packed, internal::PackedSize(BitsOf(array), count)));
  }
}

void WriteArray(const LiteralPiece& array, Writer write) {
  if (!array.shape().is_static()) {
    const std::vector<int32_t> sizes = internal::StoredSizes(array);
    write(absl::string_view(reinterpret_cast<const char*>(sizes.data()),
                            SizesBytes(array)));
  }
  if (BitsOf(array) < 8) return WritePacked(array, write);
  write(absl::string_view(array.data(), array.size_bytes()));
}

// These two consume the front of `data`.

absl::StatusOr<Shape> ReadShape(absl::string_view& data) {
  if (data.size() < kLengthBytes) {
    return Invalid(
        "a serialized literal starts with an 8-byte length, but "
        "there are only ",
        Counted(data.size(), "byte"));
  }
  const auto length = internal::LoadUnaligned<uint64_t>(data.data());
  data.remove_prefix(kLengthBytes);
  if (length > data.size() || length > std::numeric_limits<int>::max()) {
    return Invalid("the shape is said to take ", length, " bytes, but ",
                   data.size(), " follow");
  }
  ShapeProto proto;
  if (!proto.ParseFromArray(data.data(), static_cast<int>(length))) {
    return Invalid("the ", length, " bytes after the length are no ShapeProto");
  }
  data.remove_prefix(length);
  TF_ASSIGN_OR_RETURN(Shape shape, Shape::FromProto(proto));
  TF_RETURN_IF_ERROR(internal::CheckFitsLiteral(shape));
  return shape;
}

absl::Status ReadArray(absl::string_view& data, LiteralPiece& array) {
  if (!array.shape().is_static()) {
    std::vector<int32_t> sizes(array.shape().rank());
    internal::CopyBytes(data.data(), sizes.data(), SizesBytes(array));
    data.remove_prefix(SizesBytes(array));
    TF_RETURN_IF_ERROR(internal::SetStoredSizes(sizes, array));
  }
  if (BitsOf(array) < 8) {
    internal::UnpackBits(BitsOf(array), data.data(), array.data(),
                         array.element_count());
  } else {
    internal::CopyBytes(data.data(), array.data(), array.size_bytes());
  }
  data.remove_prefix(ElementsBytes(array));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int64_t> LiteralBase::SerializedSize() const {
  return ShapeUtil::SerializedSize(shape());
}

absl::Status LiteralBase::SerializeInParts(Writer write) const {
  const ShapeProto proto = shape().ToProto();
  TF_RETURN_IF_ERROR(
      ShapeUtil::SerializedSizeWithProto(shape(), proto).status());
  TF_RETURN_IF_ERROR(CheckHasValues(*root_));
  const std::string shape_bytes = proto.SerializeAsString();
  char length[kLengthBytes];
  internal::StoreUnaligned<uint64_t>(shape_bytes.size(), length);
  write(absl::string_view(length, kLengthBytes));
  write(shape_bytes);
  root_->ForEachArray(
      [write](const LiteralPiece& array) { WriteArray(array, write); });
  return absl::OkStatus();
}

absl::Status LiteralBase::SerializeToString(std::string* output) const {
  TF_ASSIGN_OR_RETURN(*output, SerializeAsString());
  return absl::OkStatus();
}

absl::StatusOr<std::string> LiteralBase::SerializeAsString() const {
  TF_RETURN_IF_ERROR(CheckHasValues(*root_));
  TF_ASSIGN_OR_RETURN(const int64_t size, SerializedSize());
  std::string bytes;
  bytes.reserve(size);
  internal::AdviseHugePages(bytes.data(), size);
  TF_RETURN_IF_ERROR(SerializeInParts([&bytes](absl::string_view part) {
    bytes.append(part.data(), part.size());
  }));
  return bytes;
}

absl::StatusOr<Literal> Literal::DeserializeFromString(absl::string_view data) {
  TF_ASSIGN_OR_RETURN(const Shape shape, ReadShape(data));
  LiteralPiece root(shape);
  TF_ASSIGN_OR_RETURN(
      const int64_t without_shape,
      ShapeUtil::SerializedSizeWithProto(root.shape(), ShapeProto()));
  const int64_t needed = without_shape - kLengthBytes;
  if (needed != static_cast<int64_t>(data.size())) {
    return Invalid(Brief(root.shape()), " needs ", Counted(needed, "byte"),
                   " after the shape, but ", data.size(), " follow");
  }
  absl::Status status = root.Allocate();
  root.ForEachArray([&](LiteralPiece& array) {
    if (status.ok()) status = ReadArray(data, array);
  });
  TF_RETURN_IF_ERROR(status);
  return Literal(std::move(root));
}

}  // namespace xla
