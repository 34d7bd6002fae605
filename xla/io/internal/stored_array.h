// Arrays that lie in a file as plain elements, which most binary formats have
// behind their headers.

#ifndef XLA_IO_INTERNAL_STORED_ARRAY_H_
#define XLA_IO_INTERNAL_STORED_ARRAY_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {

struct ElementEncoding {
  bool big_endian = false;
  // 1, 2 or 4 if several elements share a byte, the first in the lowest bits.
  int packed_bits = 0;
};

struct StoredArray {
  // As long as `shape` needs: the caller has checked.
  InputFile bytes;
  // Valid and static. The order of its layout is the order in the file.
  Shape shape;
  ElementEncoding encoding = {};
  // Reads all that the checksum covers, if there is one, and puts `bytes` into
  // `copy` unless that is null. No part is read before this has passed once.
  std::function<absl::Status(char* copy)> verify = nullptr;
  // If set, the elements lie this many elements apart, in place of back to
  // back. None is negative, and `bytes` reaches the last element.
  Strides strides = {};
};

// A slice takes little memory beyond its own.
io::Entry StoredEntry(std::string name, StoredArray array,
                      const WarningCallback& on_warning);

// Its source alone, whose messages start with `context`.
std::shared_ptr<EntrySource> StoredSourceOf(StoredArray array,
                                            std::string context,
                                            const WarningCallback& on_warning);

// Turns elements that were copied from a file into a literal's own form: the
// host's byte order, 0 or 1 for pred, and zeros above a narrow value. Bytes
// that are no value of a narrow type are an error; other preds give a warning.
// Both start with `context`.
absl::Status DecodeElements(MutableLiteralBase& array, bool big_endian,
                            absl::string_view context,
                            const WarningCallback& on_warning);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_STORED_ARRAY_H_
