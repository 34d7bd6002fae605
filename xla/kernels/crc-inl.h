// The vector loop of a CRC. vector_loops.cc includes this file once for each
// instruction set, after copy-inl.h, so it has no guard.

#include <cstdint>

#include "hwy/highway.h"
#include "xla/kernels/inner_loops.h"

HWY_BEFORE_NAMESPACE();
namespace xla::internal::HWY_NAMESPACE {
namespace {

// A carry-less product with a power of x moves 64 bits of the message one block
// on, without changing the remainder.
int64_t FoldCrc(const uint64_t* factors, char* block, const char* bytes,
                int64_t size) {
  const hn::Full128<uint64_t> d;
  const auto powers = hn::LoadU(d, factors);
  constexpr int64_t kVectors = kCrcBlock / 16;
  hn::Vec<decltype(d)> sums[kVectors];
  for (int64_t i = 0; i < kVectors; ++i) sums[i] = LoadBytes(d, block + 16 * i);
  int64_t done = 0;
  for (; done + kCrcBlock <= size; done += kCrcBlock) {
    for (int64_t i = 0; i < kVectors; ++i) {
      sums[i] = hn::Xor(hn::Xor(hn::CLMulLower(sums[i], powers),
                                LoadBytes(d, bytes + done + 16 * i)),
                        hn::CLMulUpper(sums[i], powers));
    }
  }
  for (int64_t i = 0; i < kVectors; ++i) StoreBytes(sums[i], d, block + 16 * i);
  return done;
}

}  // namespace
}  // namespace xla::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
