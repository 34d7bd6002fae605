// Draws the inputs of a property, which rc::check or CheckFew is running.

#ifndef TESTS_PROPERTY_ARBITRARY_H_
#define TESTS_PROPERTY_ARBITRARY_H_

#include <cstdint>
#include <functional>
#include <random>

#include "absl/types/span.h"
#include "xla/literal.h"

namespace xla::test {

// rc::check with fewer cases, for a property whose cases are slow.
bool CheckFew(int cases, const std::function<void()>& property);

// From `low` up to but excluding `high`.
int64_t AnyNumber(int64_t low, int64_t high);

std::mt19937 AnyGenerator();
PrimitiveType AnyType();
Layout AnyLayout(int64_t rank);

// With any layout and any bits.
Literal AnyArray(PrimitiveType type, absl::Span<const int64_t> sizes);

// Also of any type, and of up to a few thousand elements.
Literal AnyArray(int64_t least_size = 0);

// An array, which may be dynamic, a token, or tuples of these.
Literal AnyLiteral(int most_levels = 3);

}  // namespace xla::test

#endif  // TESTS_PROPERTY_ARBITRARY_H_
