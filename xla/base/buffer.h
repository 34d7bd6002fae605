// Heap memory for arrays.

#ifndef XLA_BASE_BUFFER_H_
#define XLA_BASE_BUFFER_H_

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "absl/status/statusor.h"

namespace xla::internal {

inline constexpr int64_t kBufferAlignment = 64;

struct FreeBuffer {
  void operator()(char* bytes) const { std::free(bytes); }
};

using Buffer = std::unique_ptr<char, FreeBuffer>;

// Uninitialised memory on a kBufferAlignment boundary, or ResourceExhausted.
// Large buffers ask for huge pages, which makes the first touch much cheaper.
absl::StatusOr<Buffer> AllocateBuffer(int64_t bytes);

// Asks for huge pages under memory that something else allocated.
void AdviseHugePages(void* start, int64_t bytes);

}  // namespace xla::internal

#endif  // XLA_BASE_BUFFER_H_
