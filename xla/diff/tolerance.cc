#include "xla/diff/tolerance.h"

#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace xla::diff {
namespace {

template <typename Field, typename Value>
Tolerance With(Tolerance tolerance, Field Tolerance::*field, Value value) {
  tolerance.*field = value;
  return tolerance;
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
        "bitwise cannot be combined with abs, rel, atol, rtol or ulps");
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
  if (ways.empty()) ways.emplace_back(bitwise ? "bitwise" : "exact");
  std::string text = absl::StrJoin(ways, " or ");
  if (outliers != 0) absl::StrAppend(&text, ", outliers ", outliers);
  return text;
}

}  // namespace xla::diff
