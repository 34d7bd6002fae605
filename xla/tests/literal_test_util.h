// literal_comparison, for GoogleTest:
//
//   EXPECT_TRUE(LiteralTestUtil::Near(expected, actual, ErrorSpec(1e-4)));
//   LiteralTestUtil::ExpectR1Equal<int32_t>({1, 2, 3}, actual);

#ifndef XLA_TESTS_LITERAL_TEST_UTIL_H_
#define XLA_TESTS_LITERAL_TEST_UTIL_H_

#include <initializer_list>
#include <optional>
#include <string>

#include "absl/types/span.h"
#include "gmock/gmock.h"  // IWYU pragma: export
#include "gtest/gtest.h"  // IWYU pragma: export
#include "xla/error_spec.h"
#include "xla/hlo/testlib/test_helpers.h"  // IWYU pragma: export
#include "xla/literal.h"
#include "xla/literal_util.h"
#include "xla/tsl/platform/statusor.h"  // IWYU pragma: export

namespace xla {

class LiteralTestUtil {
  template <typename T>
  using List = std::initializer_list<T>;

 public:
  LiteralTestUtil() = delete;

  [[nodiscard]] static ::testing::AssertionResult EqualShapes(
      const Shape& expected, const Shape& actual);
  [[nodiscard]] static ::testing::AssertionResult EqualShapesAndLayouts(
      const Shape& expected, const Shape& actual);

  // Bit for bit, in any layouts.
  [[nodiscard]] static ::testing::AssertionResult Equal(
      const LiteralSlice& expected, const LiteralSlice& actual);

  // For each array that differs, this saves the expected values, the actual
  // ones and a mask of the mismatches as LiteralProtos, and names the files in
  // its message. They go to $TEST_UNDECLARED_OUTPUTS_DIR, which Bazel keeps, or
  // else to GoogleTest's temporary folder.
  [[nodiscard]] static ::testing::AssertionResult Near(
      const LiteralSlice& expected, const LiteralSlice& actual,
      const ErrorSpec& error_spec,
      std::optional<bool> detailed_message = std::nullopt);

  // Near if there is an `error`, and else Equal.
  [[nodiscard]] static ::testing::AssertionResult NearOrEqual(
      const LiteralSlice& expected, const LiteralSlice& actual,
      const std::optional<ErrorSpec>& error);

  // Saves `literal` where Near does, as a LiteralProto and as text, in two
  // files whose names end in NAME.pb and NAME.txt.
  static void WriteLiteralToTempFile(const LiteralSlice& literal,
                                     const std::string& name);

  // These fail the running test, without ending it, unless Equal holds.

  template <typename NativeT>
  static void ExpectR0Equal(NativeT expected, const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateR0(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR1Equal(absl::Span<const NativeT> expected,
                            const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateR1(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR2Equal(List<List<NativeT>> expected,
                            const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateR2(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR3Equal(List<List<List<NativeT>>> expected,
                            const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateR3(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR4Equal(List<List<List<List<NativeT>>>> expected,
                            const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateR4(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR2EqualArray2D(const Array2D<NativeT>& expected,
                                   const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateFromArray(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR3EqualArray3D(const Array3D<NativeT>& expected,
                                   const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateFromArray(expected), actual);
  }
  template <typename NativeT>
  static void ExpectR4EqualArray4D(const Array4D<NativeT>& expected,
                                   const LiteralSlice& actual) {
    ExpectEqual(LiteralUtil::CreateFromArray(expected), actual);
  }

  // The same for Near.

  template <typename NativeT>
  static void ExpectR0Near(NativeT expected, const LiteralSlice& actual,
                           const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateR0(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR1Near(absl::Span<const NativeT> expected,
                           const LiteralSlice& actual, const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateR1(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR2Near(List<List<NativeT>> expected,
                           const LiteralSlice& actual, const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateR2(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR3Near(List<List<List<NativeT>>> expected,
                           const LiteralSlice& actual, const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateR3(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR4Near(List<List<List<List<NativeT>>>> expected,
                           const LiteralSlice& actual, const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateR4(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR2NearArray2D(const Array2D<NativeT>& expected,
                                  const LiteralSlice& actual,
                                  const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateFromArray(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR3NearArray3D(const Array3D<NativeT>& expected,
                                  const LiteralSlice& actual,
                                  const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateFromArray(expected), actual, error);
  }
  template <typename NativeT>
  static void ExpectR4NearArray4D(const Array4D<NativeT>& expected,
                                  const LiteralSlice& actual,
                                  const ErrorSpec& error) {
    ExpectNear(LiteralUtil::CreateFromArray(expected), actual, error);
  }

 private:
  static void ExpectEqual(const LiteralSlice& expected,
                          const LiteralSlice& actual);
  static void ExpectNear(const LiteralSlice& expected,
                         const LiteralSlice& actual, const ErrorSpec& error);
};

}  // namespace xla

#endif  // XLA_TESTS_LITERAL_TEST_UTIL_H_
