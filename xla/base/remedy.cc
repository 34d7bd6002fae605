#include "xla/base/remedy.h"

#include <string>

#include "absl/strings/cord.h"

namespace xla::internal {
namespace {

constexpr char kPayload[] = "xlit/remedy";

}  // namespace

absl::Status WithRemedy(Remedy remedy, absl::Status error) {
  error.SetPayload(kPayload,
                   absl::Cord(std::string(1, 'a' + static_cast<int>(remedy))));
  return error;
}

std::optional<Remedy> RemedyOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kPayload);
  if (!payload) return std::nullopt;
  return static_cast<Remedy>((*payload)[0] - 'a');
}

}  // namespace xla::internal
