// Two iterators, as something that a `for` can run over.

#ifndef XLA_TSL_LIB_GTL_ITERATOR_RANGE_H_
#define XLA_TSL_LIB_GTL_ITERATOR_RANGE_H_

#include <utility>

namespace tsl::gtl {

// NOLINTBEGIN(readability-identifier-naming): TSL's names.
template <typename Iterator>
class iterator_range {
 public:
  using iterator = Iterator;
  using const_iterator = Iterator;
  using value_type = decltype(*std::declval<iterator>());

  iterator_range() = default;
  iterator_range(Iterator first, Iterator last)
      : ends_(std::move(first), std::move(last)) {}

  Iterator begin() const { return ends_.first; }
  Iterator end() const { return ends_.second; }

 private:
  std::pair<Iterator, Iterator> ends_;
};

template <typename Iterator>
iterator_range<Iterator> make_range(Iterator first, Iterator last) {
  return {std::move(first), std::move(last)};
}
// NOLINTEND(readability-identifier-naming)

}  // namespace tsl::gtl

#endif  // XLA_TSL_LIB_GTL_ITERATOR_RANGE_H_
