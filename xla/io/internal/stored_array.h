// Arrays that lie in a file as plain elements, which most binary formats have
// behind their headers.

#ifndef XLA_IO_INTERNAL_STORED_ARRAY_H_
#define XLA_IO_INTERNAL_STORED_ARRAY_H_

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/base/ordered_output.h"
#include "xla/internal/literal_view.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"

namespace xla::internal {

// Reading this much is quick enough that even a slice is worth a checksum.
inline constexpr int64_t kAlwaysVerifiedBytes = int64_t{64} << 20;

struct ElementEncoding {
  bool big_endian = false;
  // 1, 2 or 4 if several elements share a byte, the first in the lowest bits.
  int packed_bits = 0;
};

struct StoredArray {
  InputFile file;
  // Within `file`, and as long as `shape` needs: the caller has checked.
  absl::string_view bytes;
  // Valid and static. The order of its layout is the order in the file.
  Shape shape;
  ElementEncoding encoding = {};
  // Checks the checksum, if there is one. Called once, before the first read of
  // the whole array, or of any part of one of up to kAlwaysVerifiedBytes.
  std::function<absl::Status()> verify = nullptr;
};

// Reading touches only the pages that it needs, and gives them back as it goes.
io::Entry StoredEntry(std::string name, StoredArray array,
                      const WarningCallback& on_warning);

// Turns elements that were copied from a file into a literal's own form: the
// host's byte order, 0 or 1 for pred, and zeros above a narrow value. Bytes
// that are no value of a narrow type are an error; other preds give a warning.
// Both start with `context`.
absl::Status DecodeElements(MutableLiteralBase& array, bool big_endian,
                            absl::string_view context,
                            const WarningCallback& on_warning);

// Writes the elements little-endian, last index fastest, a byte or more each.
absl::Status WriteRowMajor(const ArrayView& array, ByteSink sink);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_STORED_ARRAY_H_
