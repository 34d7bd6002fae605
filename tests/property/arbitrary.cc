#include "tests/property/arbitrary.h"

#include <rapidcheck.h>

#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

#include "xla/literal/literal_bits.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"
#include "xla/shape_util.h"
#include "xla/testing/random.h"

namespace xla::test {
namespace {

Literal WithAnyDynamicSizes(const Literal& array) {
  Shape shape = array.shape();
  for (int d = 0; d < shape.rank(); ++d) {
    shape.set_dynamic_dimension(d, AnyNumber(0, 2) == 1);
  }
  Literal dynamic(shape);
  std::copy_n(static_cast<const char*>(array.untyped_data()),
              array.size_bytes(), static_cast<char*>(dynamic.untyped_data()));
  for (int d = 0; d < shape.rank(); ++d) {
    if (shape.is_dynamic_dimension(d)) {
      dynamic.SetDynamicSize(d, AnyNumber(1, shape.dimensions(d) + 1));
    }
  }
  return dynamic;
}

}  // namespace

bool CheckFew(int cases, const std::function<void()>& property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = cases;
  params.disableShrinking = true;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      [&] { property(); }, rc::detail::TestMetadata(), params);
  rc::detail::printResultMessage(result, std::cerr);
  std::cerr << "\n";
  return result.is<rc::detail::SuccessResult>();
}

int64_t AnyNumber(int64_t low, int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high));
}

std::mt19937 AnyGenerator() { return std::mt19937(AnyNumber(0, 1 << 30)); }

PrimitiveType AnyType() {
  const auto& types = internal::kArrayElementTypes;
  return types[AnyNumber(0, types.size())].type;
}

Layout AnyLayout(int64_t rank) {
  std::vector<int64_t> order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), AnyGenerator());
  return Layout(order);
}

Literal AnyArray(PrimitiveType type, absl::Span<const int64_t> sizes) {
  Shape shape = ShapeUtil::MakeShape(type, sizes);
  *shape.mutable_layout() = AnyLayout(shape.rank());
  RC_LOG() << shape << "\n";
  Literal array(shape);
  const Literal bits =
      fixture::Random(ShapeUtil::MakeShape(U64, {array.size_bytes() / 8 + 1}),
                      AnyNumber(0, 1 << 30));
  auto* bytes = static_cast<char*>(array.untyped_data());
  std::copy_n(static_cast<const char*>(bits.untyped_data()), array.size_bytes(),
              bytes);
  internal::TidyElements(type, bytes, array.element_count());
  return array;
}

Literal AnyArray(int64_t least_size) {
  std::vector<int64_t> sizes(AnyNumber(0, 5));
  for (int64_t& size : sizes) {
    size = AnyNumber(least_size, sizes.size() < 3 ? 70 : 7);
  }
  return AnyArray(AnyType(), sizes);
}

Literal AnyLiteral(int most_levels) {
  switch (AnyNumber(0, most_levels == 0 ? 3 : 6)) {
    case 0:
      return AnyArray();
    case 1:
      return WithAnyDynamicSizes(AnyArray(/*least_size=*/1));
    case 2:
      return LiteralUtil::CreateToken();
    default:
      std::vector<Literal> members(AnyNumber(0, 4));
      for (Literal& member : members) member = AnyLiteral(most_levels - 1);
      return Literal::MoveIntoTuple(absl::MakeSpan(members));
  }
}

}  // namespace xla::test
