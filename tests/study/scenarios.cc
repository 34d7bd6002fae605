#include "tests/study/scenarios.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "tests/study/sample.h"
#include "xla/diff/diff.h"

namespace xla::study {
namespace {

using diff::CauseKind;

constexpr size_t kExamplesKept = 4;

struct Experiment {
  Literal expected;
  Literal actual;
  diff::Tolerance tolerance;
};

// The types, the noise and the expected values of one trial.
struct Setting {
  PrimitiveType expected_type;
  PrimitiveType actual_type;
  double noise = 0;
  Sample expected;

  bool is_whole() const { return primitive_util::IsIntegralType(actual_type); }

  // Adds noise to `actual`, and half of the time a tolerance that covers it.
  Experiment With(Dice& dice, const Sample& actual) const {
    Experiment experiment = {expected.As(expected_type),
                             WithNoise(dice, actual, noise).As(actual_type)};
    if (noise > 0 && dice.Flip()) {
      double mean = 0;
      for (const double value : expected.values) {
        mean += std::abs(value) / expected.values.size();
      }
      experiment.tolerance =
          diff::Tolerance().Rtol(2 * noise).Atol(2 * noise * mean);
    }
    return experiment;
  }
};

// Two thirds of the float trials have noise: a step for 16 bits, else up to
// 100.
Setting DrawSetting(Dice& dice, const Index& extents, Data data,
                    std::pair<PrimitiveType, PrimitiveType> types) {
  Setting setting = {types.first, types.second};
  if (!setting.is_whole() && dice.Between(0, 2) > 0) {
    const PrimitiveType type = setting.actual_type;
    setting.noise = type == BF16  ? 0x1p-8
                    : type == F16 ? 0x1p-11
                                  : (type == F64 ? 0x1p-52 : 0x1p-23) *
                                        dice.Between(1, 100);
  }
  setting.expected = Draw(dice, extents, data).RoundedTo(setting.expected_type);
  return setting;
}

std::pair<PrimitiveType, PrimitiveType> DrawFloatTypes(Dice& dice) {
  return dice.OneOf<std::pair<PrimitiveType, PrimitiveType>>({{F32, F32},
                                                              {F32, F32},
                                                              {F64, F64},
                                                              {BF16, BF16},
                                                              {F16, F16},
                                                              {F32, BF16},
                                                              {F64, F32}});
}

Data DrawDenseData(Dice& dice) {
  return dice.OneOf(
      {Data::kNormal, Data::kUniform, Data::kRectified, Data::kHeavyTailed});
}

Index DrawOrdinaryExtents(Dice& dice, int least_rank = 1) {
  const int rank = dice.Between(least_rank, 5);
  return DrawExtents(dice, rank, dice.Between(6, 13));
}

Setting DrawOrdinary(Dice& dice, int least_rank = 1, bool floats_only = false) {
  const Index extents = DrawOrdinaryExtents(dice, least_rank);
  if (!floats_only && dice.Between(0, 4) == 0) {
    const PrimitiveType type = dice.OneOf({S32, S64});
    return DrawSetting(dice, extents, Data::kIntegers, {type, type});
  }
  const Data data = DrawDenseData(dice);
  return DrawSetting(dice, extents, data, DrawFloatTypes(dice));
}

// For faults that move values, which suit complex numbers and f8 as well.
Setting DrawMovable(Dice& dice, int least_rank = 1) {
  if (dice.Between(0, 4) > 0) return DrawOrdinary(dice, least_rank);
  const Index extents = DrawOrdinaryExtents(dice, least_rank);
  const PrimitiveType type = dice.OneOf({C64, F8E4M3FN});
  return DrawSetting(dice, extents, Data::kNormal, {type, type});
}

Experiment Transposed(Dice& dice) {
  const Setting setting = DrawMovable(dice, /*least_rank=*/2);
  const Sample& expected = setting.expected;
  Index order(expected.extents.size());
  absl::c_iota(order, 0);
  while (absl::c_is_sorted(order)) {
    for (size_t i = 1; i < order.size(); ++i) {
      std::swap(order[i], order[dice.Between(0, i)]);
    }
  }
  Index extents;
  for (const int64_t d : order) extents.push_back(expected.extents[d]);
  Sample actual = Sample::Of(extents, [&](const Index& index) {
    Index source(index.size());
    for (size_t d = 0; d < index.size(); ++d) source[order[d]] = index[d];
    return expected.At(source);
  });
  if (dice.Flip()) actual.extents = expected.extents;  // A wrong layout.
  return setting.With(dice, actual);
}

Experiment Reversed(Dice& dice) {
  const Setting setting = DrawMovable(dice);
  const Index& extents = setting.expected.extents;
  const int64_t d = dice.Between(0, extents.size() - 1);
  return setting.With(dice, Sample::Of(extents, [&](Index index) {
                        index[d] = extents[d] - 1 - index[d];
                        return setting.expected.At(index);
                      }));
}

Experiment Shifted(Dice& dice) {
  const Setting setting = DrawMovable(dice);
  const Index& extents = setting.expected.extents;
  const int64_t d = absl::c_max_element(extents) - extents.begin();
  const int64_t distance = dice.Flip() ? 1 : dice.Between(1, extents[d] / 2);
  const int64_t by = dice.Flip() ? distance : -distance;
  const bool wraps = extents[d] > 2 && dice.Flip();  // Else a reversal.
  return setting.With(
      dice, Sample::Of(extents, [&](Index index) {
        index[d] -= by;
        if (!wraps && (index[d] < 0 || index[d] >= extents[d])) {
          return 0.0;
        }
        index[d] = (index[d] + extents[d]) % extents[d];
        return setting.expected.At(index);
      }));
}

Experiment Scaled(Dice& dice) {
  Setting setting = DrawOrdinary(dice);
  const double scale =
      setting.is_whole()
          ? dice.OneOf({-1, 2, 3, 256})
          : dice.OneOf({-1.0, 2.0, 0.125, 1 / 3.0, 1.1 + dice.Unit()});
  Sample actual = setting.expected;
  for (double& value : actual.values) value *= scale;
  return setting.With(dice, actual);
}

double Largest(const Sample& sample) {
  return *absl::c_max_element(sample.values);
}

Experiment Offset(Dice& dice) {
  const Setting setting = DrawOrdinary(dice);
  const double size = setting.is_whole()
                          ? dice.Between(1, 100)
                          : Largest(setting.expected) * (0.1 + dice.Unit() / 4);
  const double offset = dice.Flip() ? size : -size;
  Sample actual = setting.expected;
  for (double& value : actual.values) value += offset;
  return setting.With(dice, actual);
}

Experiment Rounded(Dice& dice) {
  const Index extents = DrawOrdinaryExtents(dice);
  const Data data =
      dice.OneOf({Data::kNormal, Data::kUniform, Data::kRectified});
  const PrimitiveType type = dice.OneOf({F32, F64});
  Setting setting = DrawSetting(dice, extents, data, {type, type});
  const PrimitiveType narrow =
      dice.OneOf({BF16, F16, F32, F8E4M3FN, F8E5M2, F8E4M3FNUZ});
  const bool noise_comes_first = dice.Flip();
  Sample actual =
      WithNoise(dice, setting.expected, noise_comes_first ? setting.noise : 0);
  if (noise_comes_first) setting.noise = 0;
  if (narrow != F32) return setting.With(dice, actual.RoundedTo(narrow));
  for (double& value : actual.values) {  // To tf32.
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    value = std::ldexp(std::round(mantissa * 2048), exponent - 11);
  }
  return setting.With(dice, actual);
}

// A box, a tail or a stride of at least 8 elements, of zeros, a constant or
// other data.
Experiment Region(Dice& dice) {
  const Index extents = DrawOrdinaryExtents(dice);
  const Data data =
      dice.OneOf({Data::kNormal, Data::kUniform, Data::kHeavyTailed});
  const Setting setting =
      DrawSetting(dice, extents, data, DrawFloatTypes(dice));
  Index start, limit, step;
  for (int64_t count = 0; count < 8 || count == Product(extents);) {
    start = Index(extents.size(), 0), limit = extents,
    step = Index(extents.size(), 1);
    for (int64_t cuts = dice.Between(1, 2); cuts > 0; --cuts) {
      const int64_t d = dice.Between(0, extents.size() - 1);
      const int64_t form = dice.Between(0, 2);
      step[d] =
          form == 0 ? dice.Between(2, std::min<int64_t>(extents[d], 8)) : 1;
      start[d] = form == 0 ? dice.Between(0, step[d] - 1)
                           : dice.Between(extents[d] / 4, extents[d] - 1);
      limit[d] =
          form == 1 ? dice.Between(start[d] + 1, extents[d]) : extents[d];
    }
    count = 1;
    for (size_t d = 0; d < extents.size(); ++d) {
      count *= CeilOfRatio(limit[d] - start[d], step[d]);
    }
  }
  const Sample other = Draw(dice, extents, data);
  const int64_t fill = dice.Between(0, 2);
  const double constant = fill * 1.5 * Largest(setting.expected);
  return setting.With(dice, Sample::Of(extents, [&](const Index& index) {
                        for (size_t d = 0; d < index.size(); ++d) {
                          if (index[d] < start[d] || index[d] >= limit[d] ||
                              (index[d] - start[d]) % step[d] != 0) {
                            return setting.expected.At(index);
                          }
                        }
                        return fill == 2 ? other.At(index) : constant;
                      }));
}

Experiment ByteSwapped(Dice& dice) {
  const Setting setting = DrawOrdinary(dice);
  Experiment experiment = setting.With(dice, setting.expected);
  char* const bytes = static_cast<char*>(experiment.actual.untyped_data());
  const int width = primitive_util::ByteWidth(setting.actual_type);
  for (int64_t i = 0; i < experiment.actual.size_bytes(); i += width) {
    std::reverse(bytes + i, bytes + i + width);
  }
  return experiment;
}

Experiment NonFinite(Dice& dice) {
  const Setting setting = DrawOrdinary(dice, 1, /*floats_only=*/true);
  Sample actual = setting.expected;
  for (int64_t count = dice.Between(1, 8); count > 0; --count) {
    const double value = dice.OneOf<double>({NAN, HUGE_VAL, -HUGE_VAL});
    actual.values[dice.Between(0, actual.values.size() - 1)] = value;
  }
  return setting.With(dice, actual);
}

Experiment TwoDraws(Dice& dice, const Index& extents, Data data) {
  const bool is_whole = (data == Data::kIntegers || data == Data::kDigits ||
                         data == Data::kBinary) &&
                        dice.Flip();
  const Setting setting =
      DrawSetting(dice, extents, data,
                  is_whole ? std::pair(S32, S32) : DrawFloatTypes(dice));
  Sample other = Draw(dice, extents, data);
  if (dice.Between(0, 3) == 0) absl::c_reverse(other.extents);
  return setting.With(dice, other);
}

Experiment TwoOrdinaryDraws(Dice& dice, Data data) {
  return TwoDraws(dice, DrawOrdinaryExtents(dice), data);
}

Experiment UnrelatedDense(Dice& dice) {
  return TwoOrdinaryDraws(dice, DrawDenseData(dice));
}
Experiment UnrelatedWhole(Dice& dice) {
  return TwoOrdinaryDraws(
      dice, dice.OneOf({Data::kIntegers, Data::kDigits, Data::kBinary}));
}
Experiment UnrelatedSparse(Dice& dice) {
  return TwoOrdinaryDraws(dice, Data::kSparse);
}
Experiment UnrelatedSmooth(Dice& dice) {
  return TwoOrdinaryDraws(dice,
                          dice.OneOf({Data::kSmooth, Data::kNearOneThousand}));
}

Experiment UnrelatedTiny(Dice& dice) {
  const Index extents = dice.OneOf<Index>(
      {{}, {2}, {3}, {4}, {6}, {8}, {2, 2}, {2, 3}, {3, 3}, {4, 4}, {2, 2, 2}});
  return TwoDraws(dice, extents,
                  dice.OneOf({Data::kNormal, Data::kUniform, Data::kRectified,
                              Data::kDigits, Data::kBinary}));
}

Experiment ConstantExpected(Dice& dice) {
  const Index extents = DrawOrdinaryExtents(dice);
  const Setting setting =
      DrawSetting(dice, extents, Data::kConstant, DrawFloatTypes(dice));
  return setting.With(
      dice, Draw(dice, extents,
                 dice.OneOf({Data::kNormal, Data::kSparse, Data::kDigits})));
}

Experiment Shuffled(Dice& dice) {
  const Setting setting = DrawOrdinary(dice);
  Sample actual = setting.expected;
  for (size_t i = 1; i < actual.values.size(); ++i) {
    std::swap(actual.values[i], actual.values[dice.Between(0, i)]);
  }
  return setting.With(dice, actual);
}

Experiment PlainNoise(Dice& dice) {
  const Index extents = DrawOrdinaryExtents(dice);
  const Data data = dice.OneOf(
      {Data::kNormal, Data::kRectified, Data::kHeavyTailed, Data::kIntegers,
       Data::kSparse, Data::kConstant, Data::kSmooth, Data::kNearOneThousand});
  const PrimitiveType type = dice.OneOf({F32, F64, BF16, F16});
  Setting setting = DrawSetting(dice, extents, data, {type, type});
  const double noise =
      std::max(setting.noise, std::ldexp(1, -dice.Between(2, 22)));
  setting.noise = 0;
  return setting.With(dice, WithNoise(dice, setting.expected, noise));
}

Experiment Scattered(Dice& dice) {
  const Setting setting = DrawOrdinary(dice);
  Sample actual = setting.expected;
  for (int64_t count = dice.Between(1, 20); count > 0; --count) {
    const double value = dice.Flip() ? 0 : Largest(actual) * dice.Unit();
    actual.values[dice.Between(0, actual.values.size() - 1)] = value;
  }
  return setting.With(dice, actual);
}

struct Scenario {
  const char* name;
  Experiment (*make)(Dice&);
  std::optional<CauseKind> planted;
  std::array<std::optional<CauseKind>, 2> also_true = {};
};

constexpr Scenario kScenarios[] = {
    {"transposed", Transposed, CauseKind::kTransposed},
    {"reversed", Reversed, CauseKind::kReversed},
    {"shifted", Shifted, CauseKind::kShifted},
    {"scaled", Scaled, CauseKind::kScaled},
    {"offset", Offset, CauseKind::kOffset},
    {"rounded", Rounded, CauseKind::kRounded},
    {"region", Region, CauseKind::kRegion},
    {"byte_swapped", ByteSwapped, CauseKind::kByteSwapped},
    {"non_finite", NonFinite, CauseKind::kNonFinite},
    {"unrelated floats", UnrelatedDense, {}, {CauseKind::kUnrelated}},
    {"unrelated integers, digits or bits",
     UnrelatedWhole,
     {},
     {CauseKind::kUnrelated}},
    {"unrelated sparse arrays", UnrelatedSparse, {}, {CauseKind::kUnrelated}},
    {"unrelated walks, or values near 1000",
     UnrelatedSmooth,
     {},
     {CauseKind::kUnrelated}},
    {"unrelated arrays of 1 to 16 elements",
     UnrelatedTiny,
     {},
     {CauseKind::kUnrelated}},
    {"a constant against other data",
     ConstantExpected,
     {},
     {CauseKind::kUnrelated}},
    {"shuffled elements",
     Shuffled,
     {},
     {CauseKind::kUnrelated, CauseKind::kPermuted}},
    {"plain noise", PlainNoise},
    {"scattered wrong values", Scattered},
};

// Whether `kind` is true of the arrays by a plain test, whatever was planted.
bool IsTrueAnyway(CauseKind kind, const Experiment& experiment) {
  const auto values_of = [](const Literal& literal) {
    const Literal wide = literal.Convert(C128).value();
    std::vector<double> values;
    for (const complex128 z : wide.data<complex128>())
      values.push_back(z.real());
    return values;
  };
  std::vector<double> expected = values_of(experiment.expected);
  std::vector<double> actual = values_of(experiment.actual);
  if (kind == CauseKind::kPermuted) {
    absl::c_sort(expected);
    absl::c_sort(actual);
    return expected == actual;
  }
  const PrimitiveType type = experiment.actual.shape().element_type();
  if (kind != CauseKind::kNoise || primitive_util::IsIntegralType(type)) {
    return false;
  }
  double errors = 0;
  double values = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    errors += std::pow(actual[i] - expected[i], 2);
    values += std::pow(expected[i], 2);
  }
  // The relative errors that programs in these types are known to show.
  const double usual = type == F64        ? 1e-11
                       : type == F16      ? 0.02
                       : type == BF16     ? 0.05
                       : type == F8E4M3FN ? 0.15
                                          : 1e-4;
  return std::sqrt(errors / values) <= usual;
}

void RunTrial(const Scenario& scenario, uint64_t seed, Result& result) {
  Dice dice(seed);
  const Experiment experiment = scenario.make(dice);
  const diff::Report report =
      diff::Compare(experiment.expected, experiment.actual,
                    {experiment.tolerance})
          .value();
  if (report.equal()) return;
  const std::vector<diff::Cause>& causes = report.entries[0].causes;
  const int64_t right = absl::c_count_if(causes, [&](const diff::Cause& cause) {
    return cause.kind == scenario.planted;
  });
  const bool is_wrong = absl::c_any_of(causes, [&](const diff::Cause& cause) {
    return cause.kind != scenario.planted &&
           !absl::c_linear_search(scenario.also_true, cause.kind) &&
           !IsTrueAnyway(cause.kind, experiment);
  });
  ++result.trials;
  result.hits += right > 0;
  result.wrong += is_wrong;
  if ((is_wrong || (scenario.planted && right == 0)) &&
      result.examples.size() < kExamplesKept) {
    result.examples.push_back(
        absl::StrCat(scenario.name, ", seed ", seed, ": ", report.ToString()));
  }
}

}  // namespace

std::vector<Result> RunStudy(uint64_t first_seed, int64_t seeds) {
  std::vector<Result> results;
  for (const Scenario& scenario : kScenarios) {
    Result result = {scenario.name, scenario.planted};
    for (int64_t i = 0; i < seeds; ++i) {
      RunTrial(scenario, first_seed + i, result);
    }
    results.push_back(std::move(result));
  }
  return results;
}

}  // namespace xla::study
