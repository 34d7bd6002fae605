#include "xla/io/internal/containers/json.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "xla/base/message.h"
#include "xla/base/text_encoding.h"

namespace xla::internal {
namespace {

using Json = nlohmann::json;

// That of the reference reader of safetensors.
constexpr size_t kMaxDepth = 127;

class Walker final : public nlohmann::json_sax<Json> {
 public:
  Walker(absl::string_view text, JsonVisitor visit)
      : text_(text), visit_(visit) {}

  const absl::Status& status() const { return status_; }

  bool null() override { return Visit({JsonValue::kNull, "null"}); }
  bool boolean(bool value) override { return Other(value ? "true" : "false"); }
  bool number_integer(int64_t value) override {
    return Other(absl::StrCat(value));
  }
  bool number_unsigned(uint64_t value) override {
    const absl::AlphaNum text(value);
    if (value > std::numeric_limits<int64_t>::max()) return Other(text.Piece());
    return Visit(
        {JsonValue::kCount, text.Piece(), static_cast<int64_t>(value)});
  }
  bool number_float(double, const std::string& text) override {
    return Other(text);
  }
  bool string(std::string& text) override {
    return Visit({JsonValue::kString, text});
  }
  bool binary(Json::binary_t&) override { return Other("binary"); }

  bool start_object(size_t) override {
    return Enter({JsonValue::kObject, "an object"});
  }
  bool start_array(size_t) override {
    return Enter({JsonValue::kArray, "a list"});
  }
  bool key(std::string& text) override {
    path_.back() = text;
    return true;
  }
  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }

  bool parse_error(size_t position, const std::string&,
                   const Json::exception& error) override {
    // The cause stands between a code and a quotation of any length.
    absl::string_view cause = error.what();
    const size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == cause.npos ? cause.find(' ') + 1 : dash + 3);
    const std::string place =
        LineNumberAt(text_, text_.size()) == 1
            ? absl::StrCat("character ", position)
            : absl::StrCat(
                  "line ",
                  LineNumberAt(text_, std::min(position - 1, text_.size())));
    status_ = absl::InvalidArgumentError(
        absl::StrCat("invalid JSON at ", place, ": ",
                     Abbreviated(cause.substr(0, cause.find("; last")), 120)));
    return false;
  }

 private:
  bool Visit(const JsonValue& value) {
    status_ = visit_(path_, value);
    return status_.ok();
  }
  bool Other(absl::string_view text) {
    return Visit({JsonValue::kOther, text});
  }

  bool Enter(const JsonValue& container) {
    if (!Visit(container)) return false;
    path_.emplace_back();
    if (path_.size() <= kMaxDepth) return true;
    status_ = absl::InvalidArgumentError(
        absl::StrCat("the JSON is nested more than ", kMaxDepth, " deep"));
    return false;
  }
  bool Leave() {
    path_.pop_back();
    return true;
  }

  absl::string_view text_;
  JsonVisitor visit_;
  std::vector<std::string> path_;
  absl::Status status_;
};

}  // namespace

absl::Status JsonValue::IsNot(absl::string_view what,
                              absl::string_view expected) const {
  return absl::InvalidArgumentError(absl::StrCat(
      what, " is ", kind == kString ? Quoted(text) : Abbreviated(text),
      ", not ", expected));
}

absl::Status WalkJson(absl::string_view text, JsonVisitor visit) {
  // nlohmann would stop at the one and pass over the other.
  if (absl::StrContains(text, '\0') || absl::StartsWith(text, "\xef")) {
    return absl::InvalidArgumentError(
        "invalid JSON: it has a zero byte or a byte-order mark");
  }
  // Nor need it keep a copy of the padding.
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  Walker walker(text, visit);
  Json::sax_parse(text.data(), text.data() + text.size(), &walker);
  return walker.status();
}

std::string JsonString(absl::string_view text) {
  return Json(std::string(text)).dump();
}

}  // namespace xla::internal
