#include "xla/testing/fixture.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/testing/internal/hints.h"
#include "xla/testing/internal/runfiles.h"

namespace xla::fixture {
namespace {

using internal::Remedy;
using internal::SourceLine;

[[noreturn]] void EndTest(const std::string& message, SourceLine caller) {
  [&] { GTEST_FAIL_AT(caller.file, caller.line) << message; }();
#if GTEST_HAS_EXCEPTIONS
  // GoogleTest takes this exception for a failure that it has reported already.
  throw ::testing::AssertionException(
      ::testing::TestPartResult(::testing::TestPartResult::kFatalFailure,
                                caller.file, caller.line, message.c_str()));
#else
  LOG(FATAL) << message;
#endif
}

template <typename T>
T OrEndTest(absl::StatusOr<T> result, SourceLine caller) {
  if (!result.ok()) {
    EndTest("Cannot load the fixture: " +
                internal::MessageWithOption(result.status()),
            caller);
  }
  return *std::move(result);
}

io::ReadOptions FailingOnWarnings(io::ReadOptions options, SourceLine caller) {
  if (!options.on_warning) {
    options.on_warning = [caller](const std::string& message) {
      ADD_FAILURE_AT(caller.file, caller.line)
          << "A fixture is suspect: " << message;
    };
  }
  return options;
}

// Takes from `shape` what the file turns out to lack.
absl::StatusOr<Literal> LoadAs(const std::string& path, const Shape& shape,
                               io::ReadOptions options) {
  if (!options.shape && internal::IsRaw(path, options)) options.shape = shape;
  absl::StatusOr<Literal> literal = io::Load(path, options);
  const std::optional<Remedy> lacks = internal::RemedyOf(literal.status());
  // A table has no types, and reads as f64 unless it is given one.
  const auto is_table = [&] {
    const absl::StatusOr<io::Archive> archive = io::Open(path, options);
    return archive.ok() &&
           (archive->format == "csv" || archive->format == "tsv" ||
            archive->format == "savetxt");
  };
  const bool lacks_type =
      lacks == Remedy::kAs ||
      (literal.ok() && !ShapeUtil::SameElementType(literal->shape(), shape) &&
       is_table());
  if (lacks_type && !options.as && shape.IsArray()) {
    options.as = shape.element_type();
  } else if (lacks == Remedy::kShape && !options.shape) {
    options.shape = shape;
  } else {
    return literal;
  }
  return io::Load(path, options);
}

}  // namespace

std::string Path(absl::string_view location, SourceLine caller) {
  return OrEndTest(internal::FindRunfile(location), caller);
}

io::Archive Open(absl::string_view location, const io::ReadOptions& options,
                 SourceLine caller) {
  return OrEndTest(
      io::Open(Path(location, caller), FailingOnWarnings(options, caller)),
      caller);
}

Literal Load(absl::string_view location, const io::ReadOptions& options,
             SourceLine caller) {
  return OrEndTest(
      io::Load(Path(location, caller), FailingOnWarnings(options, caller)),
      caller);
}

Literal Load(absl::string_view location, const Shape& shape,
             const io::ReadOptions& options, SourceLine caller) {
  Literal literal = OrEndTest(
      LoadAs(Path(location, caller), shape, FailingOnWarnings(options, caller)),
      caller);
  if (!ShapeUtil::Compatible(literal.shape(), shape)) {
    EndTest(absl::StrCat("The fixture ", internal::Printable(location), " is ",
                         literal.shape().ToString(), ", but the test expects ",
                         shape.ToString()),
            caller);
  }
  if (!LayoutUtil::HasLayout(shape) ||
      LayoutUtil::LayoutsInShapesEqual(literal.shape(), shape)) {
    return literal;
  }
  return OrEndTest(literal.TryRelayout(shape), caller);
}

Literal Load(absl::string_view location, absl::string_view shape,
             const io::ReadOptions& options, SourceLine caller) {
  return Load(location, OrEndTest(ParseShape(shape), caller), options, caller);
}

}  // namespace xla::fixture
