// Unpacks deflated bytes with ISA-L. Unlike libzip, that needs no lock, and it
// is faster than zlib.

#ifndef XLA_IO_INTERNAL_CONTAINERS_INFLATER_H_
#define XLA_IO_INTERNAL_CONTAINERS_INFLATER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "xla/base/input_file.h"

struct inflate_state;

namespace xla::internal {

class Inflater {
 public:
  explicit Inflater(InputFile deflated);
  ~Inflater();

  // The number of bytes written, which is less than `count` only at the end.
  absl::StatusOr<int64_t> Read(char* out, uint32_t count);

 private:
  InputFile rest_;
  std::string scratch_;
  std::unique_ptr<inflate_state> state_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_CONTAINERS_INFLATER_H_
