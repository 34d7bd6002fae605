#include "xla/util_index.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "xla/base/logging.h"
#include "xla/util_math.h"

namespace xla {

int64_t Product(absl::Span<const int64_t> factors) {
  if (absl::c_linear_search(factors, 0)) return 0;
  int64_t product = 1;
  for (const int64_t factor : factors) {
    const bool overflowed = __builtin_mul_overflow(product, factor, &product);
    CHECK(!overflowed) << "Product: " << absl::StrJoin(factors, " x ")
                       << " does not fit 64 bits";
  }
  return product;
}

std::vector<int64_t> ElemwiseProduct(absl::Span<const int64_t> a,
                                     absl::Span<const int64_t> b) {
  CHECK_EQ(a.size(), b.size()) << "ElemwiseProduct: the lengths differ";
  std::vector<int64_t> products(a.size());
  for (size_t i = 0; i < a.size(); ++i) products[i] = Product({a[i], b[i]});
  return products;
}

std::vector<int64_t> ToMixedRadix(int64_t n, absl::Span<const int64_t> bounds) {
  std::vector<int64_t> digits(bounds.size());
  for (size_t i = bounds.size(); i-- > 0;) {
    CHECK_GT(bounds[i], 0) << "ToMixedRadix: bound " << i;
    const DivMod<int64_t> division = FloorDivMod(n, bounds[i]);
    digits[i] = division.modulo;
    n = division.quotient;
  }
  return digits;
}

absl::InlinedVector<std::pair<int64_t, int64_t>, 8> CommonFactors(
    absl::Span<const int64_t> a, absl::Span<const int64_t> b) {
  const int64_t product = Product(a);
  CHECK_EQ(product, Product(b)) << "CommonFactors: {" << absl::StrJoin(a, ",")
                                << "} and {" << absl::StrJoin(b, ",") << "}";

  absl::InlinedVector<std::pair<int64_t, int64_t>, 8> cuts = {{0, 0}};
  size_t i = 0;
  size_t j = 0;
  while (i < a.size() || j < b.size()) {
    const bool both_left = i < a.size() && j < b.size();
    if (both_left && a[i] == b[j]) {
      ++i;
      ++j;
    } else if (i < a.size() && a[i] == 1) {
      ++i;
    } else if (j < b.size() && b[j] == 1) {
      ++j;
    } else if (product == 0) {
      // A zero in an earlier piece does not make the rest equal.
      if (Product(a.subspan(i)) != Product(b.subspan(j))) cuts.resize(1);
      i = a.size();
      j = b.size();
    } else {
      // The totals are equal, so the side that is behind has factors left.
      for (int64_t in_a = a[i++], in_b = b[j++]; in_a != in_b;) {
        if (in_a < in_b) {
          in_a *= a[i++];
        } else {
          in_b *= b[j++];
        }
      }
    }
    cuts.emplace_back(i, j);
  }
  return cuts;
}

DimensionVector GetNonContractingDims(int64_t rank,
                                      absl::Span<const int64_t> contracting,
                                      absl::Span<const int64_t> batch) {
  DimensionVector others;
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    if (!absl::c_linear_search(contracting, dimension) &&
        !absl::c_linear_search(batch, dimension)) {
      others.push_back(dimension);
    }
  }
  return others;
}

bool DistinctNumbersAreConsecutiveIfSorted(absl::Span<const int64_t> numbers) {
  if (numbers.empty()) return true;
  const auto [low, high] = std::minmax_element(numbers.begin(), numbers.end());
  return *high - *low + 1 == static_cast<int64_t>(numbers.size());
}

}  // namespace xla
