// The elements of an entry as a stream of bytes, which is what most binary
// formats write behind their headers.

#ifndef XLA_IO_INTERNAL_ELEMENTS_H_
#define XLA_IO_INTERNAL_ELEMENTS_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"
#include "xla/base/ordered_output.h"
#include "xla/io/archive.h"

namespace xla::internal {

// They are little-endian, with a byte or more for each. If they lie so in a
// file, they pass through in blocks and are never all in memory.
class Elements {
 public:
  // Last index fastest; or, with `column_major`, first index fastest.
  static absl::StatusOr<Elements> Of(const io::Entry& entry,
                                     bool column_major = false);

  int64_t size() const;

  // Every part but the last is a power of two long.
  absl::Status WriteTo(ByteSink sink) const;

 private:
  Elements() = default;

  // One of these two is set.
  std::optional<InputFile> bytes_;
  std::shared_ptr<const LiteralBase> values_;
  bool column_major_ = false;
};

// Whether the elements of the array lie in memory last index fastest, and first
// index fastest. Both hold for a vector.
bool LiesRowMajor(const Shape& array);
bool LiesColumnMajor(const Shape& array);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_ELEMENTS_H_
