#include "xla/io/internal/onnx/typed_fields.h"

#include <cstring>
#include <optional>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/onnx/schema.h"
#include "xla/io/internal/stored_array.h"
#include "xla/kernels/bit_packing.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla::internal::onnx {
namespace {

// How the numbers of a typed field make an array.
struct Numbers {
  explicit Numbers(const Shape& shape)
      : type(ElementTypeOf(shape.element_type())),
        field(DataTypeOf(type.type)->field),
        wire(field == kFloatData    ? Wire::kFixed32
             : field == kDoubleData ? Wire::kFixed64
                                    : Wire::kVarint),
        bytes(ElementTypeOf(type.part_type()).bytes),
        is_packed(type.bits == 2 || type.bits == 4),
        count(is_packed ? RawSizeOf(shape)
                        : ShapeUtil::ByteSizeOf(shape) / bytes) {}

  // The bits of a float or of packed elements come with or without a sign.
  bool Fits(int64_t value) const {
    if (bytes == 8 || wire != Wire::kVarint) return true;
    const int64_t range = int64_t{1} << (8 * bytes);
    const bool is_bits = is_packed || type.is_float();
    return value >= (is_bits || type.is_signed() ? -range / 2 : 0) &&
           value < (is_bits || !type.is_signed() ? range : range / 2);
  }

  const ElementType& type;
  int field;
  Wire wire;
  int bytes;       // Of the array, from each number.
  bool is_packed;  // Each number is a byte of several elements.
  int64_t count;
};

absl::Status WrongCount(absl::string_view context, const Shape& shape,
                        int64_t needed, absl::string_view found) {
  return absl::DataLossError(absl::StrCat(context, ": ", Brief(shape),
                                          " needs ", Counted(needed, "number"),
                                          ", but the tensor has ", found));
}

absl::StatusOr<Literal> ReadNumbers(const InputFile& file, WireRange message,
                                    const Shape& shape,
                                    const std::string& context,
                                    const WarningCallback& on_warning) {
  const Numbers numbers(shape);
  absl::StatusOr<Literal> array = Literal::Make(shape);
  TF_RETURN_IF_ERROR(WithContext(context, array.status()));
  std::string packed(numbers.is_packed ? numbers.count : 0, '\0');
  char* const out = numbers.is_packed
                        ? packed.data()
                        : static_cast<char*>(array->untyped_data());
  int64_t count = 0;
  std::optional<int64_t> misfit;
  const auto store = [&](uint64_t bits) {
    // As in protobuf, an int32 is the low half of its varint.
    const int64_t value = numbers.field == kInt32Data
                              ? static_cast<int32_t>(bits)
                              : static_cast<int64_t>(bits);
    if (!numbers.Fits(value) && !misfit) misfit = value;
    if (count < numbers.count) {
      std::memcpy(out + count * numbers.bytes, &value, numbers.bytes);
    }
    ++count;
  };
  WireReader reader(file);
  TF_RETURN_IF_ERROR(reader.ForEach(message, [&](const WireField& field) {
    return field.number == numbers.field
               ? reader.ForEachNumber(field, numbers.wire, store)
               : absl::OkStatus();
  }));
  if (count != numbers.count) {
    return WrongCount(context, shape, numbers.count, absl::StrCat(count));
  }
  if (misfit) {
    return Invalid(context, ": the number ", *misfit, " does not fit ",
                   numbers.type.name);
  }
  if (numbers.is_packed) {
    UnpackBits(numbers.type.bits, packed.data(), array->untyped_data(),
               array->element_count());
  }
  TF_RETURN_IF_ERROR(
      DecodeElements(*array, /*big_endian=*/false, context, on_warning));
  return array;
}

}  // namespace

int PackedBitsOf(PrimitiveType type) {
  const int bits = ElementTypeOf(type).bits;
  return type != PRED && bits < 8 ? bits : 0;
}

int64_t RawSizeOf(const Shape& shape) {
  const int bits = PackedBitsOf(shape.element_type());
  return bits == 0 ? ShapeUtil::ByteSizeOf(shape)
                   : PackedSize(bits, ShapeUtil::ElementsIn(shape));
}

absl::StatusOr<io::Entry> TypedFieldsEntry(const std::string& name,
                                           const Shape& shape,
                                           WireReader& reader,
                                           WireRange message,
                                           const WarningCallback& on_warning) {
  const Numbers numbers(shape);
  const std::string context = EntryContext(reader.file().name(), name);
  int64_t bytes = 0;
  WireRange last;
  TF_RETURN_IF_ERROR(reader.ForEach(message, [&](const WireField& field) {
    if (field.number != numbers.field) return absl::OkStatus();
    if (field.type != numbers.wire && field.type != Wire::kBytes) {
      return reader.WrongType(field, "tensor of ONNX");
    }
    last = field.payload;
    bytes += last.size();
    return absl::OkStatus();
  }));
  if (numbers.wire == Wire::kVarint) {
    if (bytes < numbers.count) {
      return WrongCount(context, shape, numbers.count,
                        bytes == 0 ? "none" : "fewer");
    }
  } else if (bytes != RawSizeOf(shape)) {
    return WrongCount(context, shape, numbers.count,
                      Counted(bytes, "byte") + " of them");
  } else if (bytes == last.size()) {
    // Packed floats lie as `raw_data` does.
    return StoredEntry(name, {reader.Part(last), shape}, on_warning);
  }
  return LazyEntry(name, shape, [=, file = reader.file()] {
    return ReadNumbers(file, message, shape, context, on_warning);
  });
}

}  // namespace xla::internal::onnx
