#include "xla/testing/fixture.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "xla/base/message.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/testing/internal/runfiles.h"

namespace xla::fixture {
namespace {

[[noreturn]] void EndTest(const std::string& message) {
  [&] { FAIL() << message; }();
#if GTEST_HAS_EXCEPTIONS
  // GoogleTest takes this exception for a failure that it has reported already.
  throw ::testing::AssertionException(
      ::testing::TestPartResult(::testing::TestPartResult::kFatalFailure,
                                __FILE__, __LINE__, message.c_str()));
#else
  LOG(FATAL) << message;
#endif
}

template <typename T>
T OrEndTest(absl::StatusOr<T> result) {
  if (!result.ok()) {
    EndTest(
        absl::StrCat("Cannot load the fixture: ", result.status().message()));
  }
  return *std::move(result);
}

io::ReadOptions FailingOnWarnings(io::ReadOptions options) {
  if (!options.on_warning) {
    options.on_warning = [](const std::string& message) {
      ADD_FAILURE() << "A fixture is suspect: " << message;
    };
  }
  return options;
}

}  // namespace

std::string Path(absl::string_view location) {
  return OrEndTest(internal::FindRunfile(location));
}

io::Archive Open(absl::string_view location, const io::ReadOptions& options) {
  return OrEndTest(io::Open(Path(location), FailingOnWarnings(options)));
}

Literal Load(absl::string_view location, const io::ReadOptions& options) {
  return OrEndTest(io::Load(Path(location), FailingOnWarnings(options)));
}

Literal Load(absl::string_view location, const Shape& shape,
             const io::ReadOptions& options) {
  Literal literal = fixture::Load(
      location, internal::WithShapeIfNeeded(options, location, shape));
  if (!ShapeUtil::Compatible(literal.shape(), shape)) {
    EndTest(absl::StrCat("The fixture ", internal::Printable(location), " is ",
                         literal.shape().ToString(), ", but the test expects ",
                         shape.ToString()));
  }
  if (!LayoutUtil::HasLayout(shape) ||
      LayoutUtil::LayoutsInShapesEqual(literal.shape(), shape)) {
    return literal;
  }
  return OrEndTest(literal.TryRelayout(shape));
}

Literal Load(absl::string_view location, absl::string_view shape,
             const io::ReadOptions& options) {
  return Load(location, OrEndTest(ParseShape(shape)), options);
}

}  // namespace xla::fixture
