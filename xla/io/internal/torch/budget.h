// A pickle can refer to one value many times, so a few bytes can stand for any
// number of objects and names. One budget bounds their memory and their time.

#ifndef XLA_IO_INTERNAL_TORCH_BUDGET_H_
#define XLA_IO_INTERNAL_TORCH_BUDGET_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/io/internal/reading.h"

namespace xla::internal::torch {

class Budget {
 public:
  Budget(const Source& source, const Reading& reading)
      : file_name_(source.file.name()),
        limit_(reading.options.max_expansion_bytes),
        left_(reading.max_index_expansion() +
              source.file.size() / source.gzip_ratio * kPerByteOfFile) {}

  void Spend(int64_t bytes) { left_ -= bytes; }

  // An error once more has been spent than there was.
  absl::Status Check() const {
    if (left_ >= 0) return absl::OkStatus();
    return WithContext(file_name_,
                       ExpansionError("the objects of the pickle", limit_));
  }

 private:
  // Enough for a long list of numbers, which repeats nothing.
  static constexpr int64_t kPerByteOfFile = 16;

  const std::string file_name_;
  const int64_t limit_;
  int64_t left_;
};

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_BUDGET_H_
