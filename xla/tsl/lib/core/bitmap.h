// A row of bits, from which LiteralUtil::CreateR1 makes a pred vector.
// Access to a bit that it does not have aborts.

#ifndef XLA_TSL_LIB_CORE_BITMAP_H_
#define XLA_TSL_LIB_CORE_BITMAP_H_

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "xla/base/logging.h"

namespace tsl::core {

class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(size_t n) : bits_(n) {}

  Bitmap(const Bitmap&) = delete;
  Bitmap& operator=(const Bitmap&) = delete;

  size_t bits() const { return bits_.size(); }

  // Starts again with `n` clear bits.
  void Reset(size_t n) { bits_.assign(n, false); }

  bool get(size_t i) const { return bits_[Checked(i)]; }
  void set(size_t i) { bits_[Checked(i)] = true; }
  void clear(size_t i) { bits_[Checked(i)] = false; }

  // The first clear bit from `start` on, or bits() if there is none.
  size_t FirstUnset(size_t start) const {
    while (start < bits() && bits_[start]) ++start;
    return std::min(start, bits());
  }

  // One digit per bit, as in "0110".
  std::string ToString() const {
    std::string digits;
    for (const bool bit : bits_) digits += bit ? '1' : '0';
    return digits;
  }

 private:
  size_t Checked(size_t i) const {
    CHECK_LT(i, bits()) << "Bitmap: no such bit";
    return i;
  }

  std::vector<bool> bits_;
};

}  // namespace tsl::core

#endif  // XLA_TSL_LIB_CORE_BITMAP_H_
