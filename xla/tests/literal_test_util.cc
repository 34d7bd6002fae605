#include "xla/tests/literal_test_util.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/literal_comparison.h"
#include "xla/tsl/platform/env.h"

namespace xla {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;

// An element takes up to 16 bytes in a proto, which holds 2 GiB.
constexpr int64_t kMostSavedElements = 100'000'000;

AssertionResult ToAssertion(const absl::Status& status) {
  if (status.ok()) return ::testing::AssertionSuccess();
  return AssertionFailure() << std::string(status.message());
}

// The start of a path that no other failure uses, in this process or another.
std::string UniqueStem() {
  static std::atomic<int> failures{0};
  const char* outputs = std::getenv("TEST_UNDECLARED_OUTPUTS_DIR");
  const std::string folder =
      outputs != nullptr && *outputs != '\0' ? outputs : ::testing::TempDir();
  const auto now = std::chrono::duration_cast<std::chrono::seconds>(
      std::chrono::system_clock::now().time_since_epoch());
  return absl::StrCat(folder, absl::EndsWith(folder, "/") ? "" : "/",
                      "tempfile-", now.count(), "-", getpid(), "-", failures++,
                      "-");
}

// Returns a line that says where the array went, or why it did not.
std::string Save(const LiteralSlice& array, const std::string& path) {
  if (array.element_count() > kMostSavedElements) {
    return absl::StrCat("\nNot saved: ", path, ": too large for a proto");
  }
  const absl::Status status =
      tsl::WriteBinaryProto(tsl::Env::Default(), path, array.ToProto());
  return status.ok() ? absl::StrCat("\nSaved ", path)
                     : absl::StrCat("\nNot saved: ", status.message());
}

}  // namespace

AssertionResult LiteralTestUtil::EqualShapes(const Shape& expected,
                                             const Shape& actual) {
  return ToAssertion(literal_comparison::EqualShapes(expected, actual));
}

AssertionResult LiteralTestUtil::EqualShapesAndLayouts(const Shape& expected,
                                                       const Shape& actual) {
  if (ShapeUtil::Equal(expected, actual)) return ::testing::AssertionSuccess();
  return AssertionFailure()
         << "expected shape " << ShapeUtil::HumanStringWithLayout(expected)
         << ", actual shape " << ShapeUtil::HumanStringWithLayout(actual);
}

AssertionResult LiteralTestUtil::Equal(const LiteralSlice& expected,
                                       const LiteralSlice& actual) {
  return ToAssertion(literal_comparison::Equal(expected, actual));
}

AssertionResult LiteralTestUtil::Near(const LiteralSlice& expected,
                                      const LiteralSlice& actual,
                                      const ErrorSpec& error_spec,
                                      std::optional<bool> detailed_message) {
  std::string saved;
  const auto save = [&saved](const LiteralSlice& expected_array,
                             const LiteralSlice& actual_array,
                             const LiteralSlice& mismatches, const ShapeIndex&,
                             const literal_comparison::ErrorBuckets&) {
    const std::string stem = UniqueStem();
    saved += Save(expected_array, stem + "expected.pb");
    saved += Save(actual_array, stem + "actual.pb");
    saved += Save(mismatches, stem + "mismatches.pb");
  };
  AssertionResult result = ToAssertion(literal_comparison::Near(
      expected, actual, error_spec, detailed_message, save));
  if (!saved.empty()) result << "\n" << saved;
  return result;
}

AssertionResult LiteralTestUtil::NearOrEqual(
    const LiteralSlice& expected, const LiteralSlice& actual,
    const std::optional<ErrorSpec>& error) {
  return error ? Near(expected, actual, *error) : Equal(expected, actual);
}

void LiteralTestUtil::WriteLiteralToTempFile(const LiteralSlice& literal,
                                             const std::string& name) {
  const std::string stem = UniqueStem() + name;
  tsl::Env* env = tsl::Env::Default();
  EXPECT_OK(tsl::WriteBinaryProto(env, stem + ".pb", literal.ToProto()));
  EXPECT_OK(tsl::WriteStringToFile(env, stem + ".txt", literal.ToString()));
  LOG(INFO) << "Saved " << stem << ".pb and .txt";
}

void LiteralTestUtil::ExpectEqual(const LiteralSlice& expected,
                                  const LiteralSlice& actual) {
  EXPECT_TRUE(Equal(expected, actual));
}

void LiteralTestUtil::ExpectNear(const LiteralSlice& expected,
                                 const LiteralSlice& actual,
                                 const ErrorSpec& error) {
  EXPECT_TRUE(Near(expected, actual, error));
}

}  // namespace xla
