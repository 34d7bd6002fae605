// Reads arrays from a file that holds nothing but their elements, back to back
// and as a Literal keeps them. The caller knows the shapes:
//
//   PackedLiteralReader reader(file.release());
//   while (!reader.IsExhausted()) {
//     TF_ASSIGN_OR_RETURN(Literal batch, reader.Read(batch_shape));
//   }
//
// A reader has a position in its file, so one thread at a time may use it.

#ifndef XLA_PACKED_LITERAL_READER_H_
#define XLA_PACKED_LITERAL_READER_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "xla/layout.h"
#include "xla/literal.h"
#include "xla/shape.h"
#include "xla/tsl/platform/env.h"

namespace xla {

class PackedLiteralReader {
 public:
  // Takes ownership of `file`.
  explicit PackedLiteralReader(tsl::RandomAccessFile* file) : file_(file) {}

  // The next array, of any element type. Its order in the file, and in the
  // result, is `layout` if given and else the shape's own. If too few bytes
  // remain the error is OutOfRange, and those bytes are used up.
  absl::StatusOr<Literal> Read(const Shape& shape,
                               const Layout* layout = nullptr);

  // Whether the file has ended. If it cannot be read the answer is false, so
  // that the next Read reports why.
  bool IsExhausted() const;

 private:
  // OK if the file has a byte at `offset`, and OutOfRange if it ends before.
  absl::Status Probe(uint64_t offset) const;

  // Moves to the end of the file, which is fewer than `limit` bytes away, and
  // returns the distance.
  uint64_t SkipToEnd(uint64_t limit);

  std::unique_ptr<tsl::RandomAccessFile> file_;
  uint64_t offset_ = 0;
};

}  // namespace xla

#endif  // XLA_PACKED_LITERAL_READER_H_
