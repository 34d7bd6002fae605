#include "xla/packed_literal_reader.h"

#include "absl/strings/str_cat.h"
#include "xla/literal/literal_access.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"

namespace xla {

absl::StatusOr<Literal> PackedLiteralReader::Read(const Shape& shape,
                                                  const Layout* layout) {
  if (!shape.IsArray()) {
    return absl::UnimplementedError(absl::StrCat(
        "a packed file holds arrays, and not ", internal::Brief(shape)));
  }
  Shape stored = shape;
  if (layout != nullptr) *stored.mutable_layout() = *layout;
  TF_RETURN_IF_ERROR(internal::CheckLiteralShape(stored));
  internal::LiteralPiece array(stored);
  const int64_t size = array.size_bytes();
  // Allocate only for bytes that are there.
  if (size > 0 && absl::IsOutOfRange(Probe(offset_ + size - 1))) {
    const uint64_t start = offset_;
    return absl::OutOfRangeError(absl::StrCat(
        internal::Brief(shape), " needs ", size, " bytes from offset ", start,
        ", but only ", SkipToEnd(size), " remain"));
  }
  TF_RETURN_IF_ERROR(array.Allocate());
  absl::string_view bytes;
  const absl::Status status = file_->Read(offset_, size, &bytes, array.data());
  offset_ += bytes.size();
  TF_RETURN_IF_ERROR(status);
  if (bytes.data() != array.data()) {
    internal::CopyBytes(bytes.data(), array.data(), size);
  }
  internal::TidyElements(shape.element_type(), array.data(),
                         array.element_count());
  return internal::LiteralAccess::Wrap(std::move(array));
}

bool PackedLiteralReader::IsExhausted() const {
  return absl::IsOutOfRange(Probe(offset_));
}

absl::Status PackedLiteralReader::Probe(uint64_t offset) const {
  char byte = 0;
  absl::string_view read;
  return file_->Read(offset, 1, &read, &byte);
}

uint64_t PackedLiteralReader::SkipToEnd(uint64_t limit) {
  // The file cannot tell its size, so search for it.
  uint64_t present = 0;
  while (present < limit) {
    const uint64_t middle = present + (limit - present) / 2;
    if (Probe(offset_ + middle).ok()) {
      present = middle + 1;
    } else {
      limit = middle;
    }
  }
  offset_ += present;
  return present;
}

}  // namespace xla
