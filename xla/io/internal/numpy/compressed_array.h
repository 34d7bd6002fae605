// An array in a compressed member of an .npz file, unpacked as it is read.

#ifndef XLA_IO_INTERNAL_NUMPY_COMPRESSED_ARRAY_H_
#define XLA_IO_INTERNAL_NUMPY_COMPRESSED_ARRAY_H_

#include <cstdint>
#include <memory>
#include <string>

#include "xla/io/archive.h"
#include "xla/io/internal/containers/zip_reader.h"
#include "xla/io/options.h"

namespace xla::internal {

struct CompressedArray {
  std::shared_ptr<ZipReader> zip;
  const ZipMember& member;
  Shape shape;
  bool big_endian;
  int64_t data_offset;
  // The most that one read may return.
  int64_t allowed_bytes = 0;
};

// Slices take one pass for all of them, and no memory beyond their own size.
// The first pass goes to the end, where the CRC is.
io::Entry CompressedEntry(std::string name, CompressedArray array,
                          const io::ReadOptions& options);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_COMPRESSED_ARRAY_H_
