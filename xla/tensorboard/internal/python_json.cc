#include "xla/tensorboard/internal/python_json.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "xla/base/message.h"
#include "xla/tensorflow/internal/python_text.h"

namespace xla::internal {
namespace {

using Json = nlohmann::json;

constexpr int kMaxDepth = 64;

// False if `value` is nested too deeply. Objects keep their keys sorted.
bool Append(const Json& value, int depth, std::string& out) {
  if (!value.is_structured()) {
    out += value.is_number_float() ? PythonDouble(value.get<double>())
                                   : value.dump(-1, ' ', /*ensure_ascii=*/true);
    return true;
  }
  if (depth == kMaxDepth) return false;
  out += value.is_object() ? '{' : '[';
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (member != value.begin()) out += ", ";
    if (value.is_object()) {
      Append(Json(member.key()), depth, out);
      out += ": ";
    }
    if (!Append(*member, depth + 1, out)) return false;
  }
  out += value.is_object() ? '}' : ']';
  return true;
}

}  // namespace

absl::StatusOr<std::string> PythonJson(absl::string_view text) {
  Json value;
  try {
    value = Json::parse(text.begin(), text.end());
  } catch (const Json::exception& error) {
    // The place and the cause follow a code in brackets.
    const absl::string_view cause = error.what();
    return absl::InvalidArgumentError(
        absl::StrCat("not a JSON object: ",
                     Abbreviated(cause.substr(cause.find(' ') + 1), 200)));
  }
  std::string out;
  if (value.is_object() && Append(value, 0, out)) return out;
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(text), " is not a JSON object of at most ", kMaxDepth, " levels"));
}

}  // namespace xla::internal
