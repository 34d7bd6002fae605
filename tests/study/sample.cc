#include "tests/study/sample.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "xla/testing/random.h"

namespace xla::study {

double Sample::At(const Index& index) const {
  int64_t position = 0;
  for (size_t d = 0; d < index.size(); ++d) {
    position = position * extents[d] + index[d];
  }
  return values[position];
}

Sample Sample::Of(const Index& extents,
                  absl::FunctionRef<double(Index)> value_at) {
  Sample sample = {extents, std::vector<double>(Product(extents))};
  Index index(extents.size(), 0);
  for (double& value : sample.values) {
    value = value_at(index);
    for (size_t d = index.size(); d-- > 0 && ++index[d] == extents[d];) {
      index[d] = 0;
    }
  }
  return sample;
}

Literal Sample::As(PrimitiveType type) const {
  const bool is_complex = primitive_util::IsComplexType(type);
  Literal wide(ShapeUtil::MakeShape(is_complex ? C128 : F64, extents));
  if (is_complex) {
    absl::c_transform(values, wide.data<complex128>().begin(),
                      [](double x) { return complex128(x, x / 2); });
  } else {
    absl::c_copy(values, wide.data<double>().begin());
  }
  return wide.Convert(type).value();
}

Sample Sample::RoundedTo(PrimitiveType type) const {
  const Literal wide = As(type == C64 ? F32 : type).Convert(F64).value();
  return {extents, {wide.data<double>().begin(), wide.data<double>().end()}};
}

Index DrawExtents(Dice& dice, int rank, int bits) {
  const bool all_equal = dice.Between(0, 2) == 0;
  Index shares(rank, 1);
  for (int i = rank; i < bits; ++i) ++shares[dice.Between(0, rank - 1)];
  Index extents;
  for (const int64_t share : shares) {
    const int64_t least = int64_t{1}
                          << (all_equal ? CeilOfRatio(bits, rank) : share);
    extents.push_back(all_equal && !extents.empty()
                          ? extents[0]
                          : dice.Between(least, least + least / rank));
  }
  return extents;
}

Sample Draw(Dice& dice, const Index& extents, Data data) {
  const Literal normal =
      fixture::RandomNormal(ShapeUtil::MakeShape(F64, extents), dice.Seed());
  const double size = dice.OneOf({0.02, 1.0, 1.0, 30.0});
  const int64_t sparsity = int64_t{1} << dice.Between(4, 10);
  const double constant = dice.Between(0, 9);
  double walk = 0;
  const auto shape = [&](double x) -> double {
    switch (data) {
      case Data::kNormal:
        return size * x;
      case Data::kUniform:
        return size * dice.Unit();
      case Data::kRectified:
        return size * std::max(x, 0.0);
      case Data::kHeavyTailed:
        return size * x * x * x;
      case Data::kIntegers:
        return dice.Between(0, 999);
      case Data::kDigits:
        return dice.Between(0, 9);
      case Data::kBinary:
        return dice.Flip();
      case Data::kSparse:
        return dice.Between(1, sparsity) > 1 ? 0 : size == 1 ? 1 : x;
      case Data::kConstant:
        return constant;
      case Data::kSmooth:
        return walk += x;
      case Data::kNearOneThousand:
        return 1000 + x;
    }
    return x;
  };
  Sample sample = {extents};
  for (const double x : normal.data<double>()) {
    sample.values.push_back(shape(x));
  }
  // An array of nothing but zeros would rightly get a cause.
  if (data == Data::kSparse) {
    sample.values[dice.Between(0, sample.values.size() - 1)] = 1;
  }
  return sample;
}

Sample WithNoise(Dice& dice, Sample sample, double relative) {
  std::vector<double> sizes;
  for (const double value : sample.values) {
    sizes.push_back(std::isfinite(value) ? std::abs(value) : 0);
  }
  absl::c_nth_element(sizes, sizes.begin() + sizes.size() / 2);
  const double typical = dice.Flip() ? sizes[sizes.size() / 2] : 0;
  for (double& value : sample.values) {
    if (std::isfinite(value)) {
      value += relative * (2 * dice.Unit() - 1) * (std::abs(value) + typical);
    }
  }
  return sample;
}

}  // namespace xla::study
