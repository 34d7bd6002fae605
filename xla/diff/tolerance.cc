#include "xla/diff/tolerance.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/numeric/element_type.h"

namespace xla::diff {
namespace {

template <typename Field, typename Value>
Tolerance With(Tolerance tolerance, Field Tolerance::*field, Value value) {
  tolerance.*field = value;
  return tolerance;
}

struct UsualBounds {
  double atol;
  double rtol;
};

UsualBounds UsualBoundsOf(PrimitiveType type) {
  const internal::ElementType& part =
      internal::ElementTypeOf(internal::ElementTypeOf(type).part_type());
  if (!part.is_float()) return {0, 0};
  if (part.type == F64) return {1e-7, 1e-7};
  if (part.type == F32) return {1e-5, 1.3e-6};
  if (part.type == F16) return {1e-5, 1e-3};
  if (part.type == BF16) return {1e-5, 1.6e-2};
  return {1e-5, std::ldexp(1.0, -part.format.mantissa_bits)};
}

}  // namespace

Tolerance Tolerance::Abs(double bound) const {
  return With(*this, &Tolerance::abs, bound);
}
Tolerance Tolerance::Rel(double bound) const {
  return With(*this, &Tolerance::rel, bound);
}
Tolerance Tolerance::Atol(double bound) const {
  return With(*this, &Tolerance::atol, bound);
}
Tolerance Tolerance::Rtol(double bound) const {
  return With(*this, &Tolerance::rtol, bound);
}
Tolerance Tolerance::Ulps(int64_t count) const {
  return With(*this, &Tolerance::ulps, count);
}
Tolerance Tolerance::Outliers(double share) const {
  return With(*this, &Tolerance::outliers, share);
}
Tolerance Tolerance::Bitwise() const {
  return With(*this, &Tolerance::bitwise, true);
}
Tolerance Tolerance::ByType() const {
  return With(*this, &Tolerance::by_type, true);
}
Tolerance Tolerance::AllowNoise() const {
  return With(*this, &Tolerance::allow_noise, true);
}
Tolerance Tolerance::ComputedIn(PrimitiveType type) const {
  return With(*this, &Tolerance::computed_in, type);
}

Tolerance Tolerance::For(PrimitiveType expected, PrimitiveType actual) const {
  if (!by_type) return *this;
  const UsualBounds left = UsualBoundsOf(expected);
  const UsualBounds right = UsualBoundsOf(actual);
  return With(*this, &Tolerance::by_type, false)
      .Atol(std::max(left.atol, right.atol))
      .Rtol(std::max(left.rtol, right.rtol));
}

absl::Status Tolerance::Validate() const {
  const std::pair<const char*, double> bounds[] = {{"abs", abs},
                                                   {"rel", rel},
                                                   {"atol", atol},
                                                   {"rtol", rtol},
                                                   {"ulps", ulps.value_or(0)}};
  for (const auto& [name, bound] : bounds) {
    if (!std::isfinite(bound) || bound < 0) {
      return absl::InvalidArgumentError(
          absl::StrCat("the tolerance ", name, " is ", bound,
                       ", but must be finite and not negative"));
    }
  }
  if (!(outliers >= 0 && outliers <= 1)) {
    return absl::InvalidArgumentError(
        absl::StrCat("outliers is ", outliers,
                     ", but must be a share from 0 to 1, such as 0.001"));
  }
  if (bitwise && !is_exact()) {
    return absl::InvalidArgumentError(
        "bitwise cannot be combined with a tolerance for different numbers");
  }
  if (by_type && (atol != 0 || rtol != 0)) {
    return absl::InvalidArgumentError(
        "the tolerance by type sets atol and rtol, so they cannot be given "
        "too");
  }
  if (computed_in != PRIMITIVE_TYPE_INVALID &&
      !(PrimitiveType_IsValid(computed_in) &&
        internal::ElementTypeOf(computed_in).is_float())) {
    return absl::InvalidArgumentError(
        "the type that the work was done in must be a float, such as bf16");
  }
  return absl::OkStatus();
}

std::string Tolerance::ToString() const {
  std::vector<std::string> ways;
  if (abs != 0) ways.push_back(absl::StrCat("abs ", abs));
  if (rel != 0) ways.push_back(absl::StrCat("rel ", rel));
  if (atol != 0 || rtol != 0) {
    ways.push_back(absl::StrCat("atol ", atol, " + rtol ", rtol));
  }
  if (ulps) ways.push_back(absl::StrCat("ulps ", *ulps));
  if (by_type) ways.emplace_back("by type");
  if (allow_noise) {
    ways.push_back(
        computed_in == PRIMITIVE_TYPE_INVALID
            ? "noise"
            : absl::StrCat("noise of ",
                           internal::ElementTypeOf(computed_in).name));
  }
  if (ways.empty()) ways.emplace_back(bitwise ? "bitwise" : "exact");
  std::string text = absl::StrJoin(ways, " or ");
  if (outliers != 0) absl::StrAppend(&text, ", outliers ", outliers);
  return text;
}

}  // namespace xla::diff
