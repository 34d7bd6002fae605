// One bit for each element of an array, in row-major order.

#ifndef XLA_DIFF_INTERNAL_MEASURE_MARKS_H_
#define XLA_DIFF_INTERNAL_MEASURE_MARKS_H_

#include <cstdint>
#include <vector>

namespace xla::internal::diffing {

// Threads may set marks at once, in ranges that begin at multiples of 64.
class Marks {
 public:
  explicit Marks(int64_t size) : size_(size), words_(size / 64 + 1) {}

  int64_t size() const { return size_; }

  bool operator[](int64_t position) const {
    return (words_[position / 64] >> (position % 64) & 1) != 0;
  }

  void Set(int64_t position) {
    words_[position / 64] |= uint64_t{1} << (position % 64);
  }

  // Marks `position + i` for each of the `flags` that is 1. The others are 0.
  void Set(int64_t position, const uint8_t* flags, int64_t count);

  int64_t Count(int64_t begin, int64_t end) const;

  // The first mark in [begin, end), or `end`.
  int64_t Find(int64_t begin, int64_t end) const;

 private:
  int64_t size_;
  std::vector<uint64_t> words_;
};

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_MEASURE_MARKS_H_
