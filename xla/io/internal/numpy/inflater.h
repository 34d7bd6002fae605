// Unpacks deflated bytes of a mapped file with ISA-L. Unlike libzip, that reads
// them in place and needs no lock, and it is faster than zlib.

#ifndef XLA_IO_INTERNAL_NUMPY_INFLATER_H_
#define XLA_IO_INTERNAL_NUMPY_INFLATER_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"

struct inflate_state;

namespace xla::internal {

class Inflater {
 public:
  // `deflated` lies within `file`, which must outlive the inflater.
  Inflater(const InputFile& file, absl::string_view deflated);
  ~Inflater();

  // The number of bytes written, which is less than `count` only at the end.
  absl::StatusOr<int64_t> Read(char* out, uint32_t count);

 private:
  const InputFile& file_;
  const absl::string_view deflated_;
  size_t offered_ = 0;
  std::unique_ptr<inflate_state> state_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_NUMPY_INFLATER_H_
