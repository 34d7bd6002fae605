// Checks the fast paths for f32 on all 2^32 patterns.
// Usage: f32_test [STRIDE], to take only every STRIDE-th pattern.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "absl/base/casts.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gtest/gtest.h"
#include "xla/base/parallel.h"
#include "xla/kernels/format.h"
#include "xla/kernels/inner_loops.h"
#include "xla/kernels/test_support.h"
#include "xla/numeric/element_type.h"
#include "xla/numeric/number_text.h"
#include "xla/text/text_batch.h"

namespace xla::internal {
namespace {

using Patterns = std::vector<uint32_t>;

int64_t stride = 1;

// Stops early once a check has failed.
void ForEachBatch(uint32_t last,
                  absl::FunctionRef<void(const Patterns&)> check) {
  constexpr int64_t kBatch = 1 << 14;
  const int64_t count = last / stride + 1;
  ParallelFor(count, kBatch, [&](int64_t begin, int64_t end) {
    for (; begin < end && !testing::Test::HasFailure(); begin += kBatch) {
      Patterns patterns(std::min(kBatch, end - begin));
      int64_t next = begin;
      for (uint32_t& pattern : patterns) pattern = next++ * stride;
      check(patterns);
    }
  });
}

using Text = std::array<char, kFormatRoom>;

// XLA's rule, in the standard library's words: "%.6g" if that reads back, which
// it does if the shortest form has no more digits, else "%.9g".
absl::string_view ExpectedText(float value, Text& text) {
  char* end = std::to_chars(text.begin(), text.end(), value,
                            std::chars_format::scientific)
                  .ptr;
  const bool is_short =
      end - text.begin() <= std::ptrdiff_t{sizeof("-1.23456e+00") - 1};
  end = std::to_chars(text.begin(), text.end(), value,
                      std::chars_format::general, is_short ? 6 : 9)
            .ptr;
  return {text.data(), static_cast<size_t>(end - text.data())};
}

TEST(F32Test, PrintsAsTheStandardLibraryDoesAndReadsBack) {
  constexpr uint32_t kSign = 1U << 31;
  const ElementFormatter format = FormatterFor(F32);
  const std::array parsers = {ParserFor(F32), ActiveLoops().parser_for(F32)};
  // One text, with and without its minus, serves both signs.
  ForEachBatch(kSign - 1, [&](const Patterns& magnitudes) {
    Text wanted = {};
    Text buffer = {};
    for (const uint32_t magnitude : magnitudes) {
      const auto value = absl::bit_cast<float>(magnitude | kSign);
      const absl::string_view expected = ExpectedText(value, wanted);
      for (const uint32_t pattern : {magnitude, magnitude | kSign}) {
        char* end = format(&pattern, buffer.data());
        *end = '\n';
        const absl::string_view text(buffer.data(), end - buffer.data());
        if (text != expected.substr(pattern == magnitude ? 1 : 0) &&
            !std::isnan(value)) {
          FAIL() << pattern << " prints as " << text;
        }
        for (const ElementParser parse : parsers) {
          uint32_t read_back = ~pattern;
          const ParseResult result =
              parse(buffer.begin(), buffer.end(), &read_back);
          if (result.outcome != ParseOutcome::kOk || result.end != end ||
              read_back != pattern) {
            FAIL() << text << " reads back as " << read_back;
          }
        }
      }
    }
  });
}

XLA_TEST_ON_EACH_INSTRUCTION_SET(F32BatchTest);

TEST_P(F32BatchTest, PrintsAsOneByOne) {
  if (GetParam() == &kPlainLoops) GTEST_SKIP() << "it prints one by one";
  const ElementFormatter format = FormatterFor(F32);
  ForEachBatch(UINT32_MAX, [&](const Patterns& patterns) {
    RunFormatter run(F32, patterns.data(), patterns.size());
    Text expected;
    Text actual;
    for (const uint32_t& pattern : patterns) {
      const absl::string_view text(
          actual.data(), run.WriteNext(actual.data()) - actual.data());
      const size_t size = format(&pattern, expected.data()) - expected.data();
      if (text != absl::string_view(expected.data(), size)) {
        FAIL() << pattern << " prints as " << text;
      }
    }
  });
}

TEST_P(F32BatchTest, ReadsBack) {
  if (GetParam() == &kPlainLoops) GTEST_SKIP() << "it takes no batches";
  ForEachBatch(UINT32_MAX, [&](const Patterns& patterns) {
    RunFormatter run(F32, patterns.data(), patterns.size());
    std::string text((patterns.size() + 10) * 20, '\0');
    char* end = text.data();
    for (size_t i = 0; i < patterns.size(); ++i) {
      end = run.WriteNext(std::copy_n("(0):", 4, end));
      *end++ = '\n';
    }
    const char* next = text.data();
    CellBatch batch;
    for (size_t i = 0; i < patterns.size(); i += batch.count) {
      next = ReadCellBatch(ElementTypeOf(F32), {{1}, {1}, next, end}, batch);
      ASSERT_TRUE(batch.count > 0 && std::memcmp(&batch.values, &patterns[i],
                                                 batch.count * 4) == 0)
          << "in the batch from " << patterns[i];
    }
  });
}

std::string Narrowed(const InnerLoops& loops, const ElementType& type,
                     absl::Span<const uint32_t> patterns) {
  std::string out(patterns.size() * type.bytes, '\0');
  loops.narrow_f32(type.format, reinterpret_cast<const char*>(patterns.data()),
                   out.data(), static_cast<int64_t>(patterns.size()));
  return out;
}

// Whether `actual` is what the plain loop gives for the rising `patterns`.
// Rounding keeps the order of numbers of one sign, so all between two that
// round alike must round the same, and the slow loop is needed only near the
// steps.
bool AgreesWithPlainLoop(const ElementType& type,
                         absl::Span<const uint32_t> patterns,
                         absl::string_view actual) {
  constexpr size_t kShortRun = 16;
  if (patterns.size() <= kShortRun) {
    return actual == Narrowed(kPlainLoops, type, patterns);
  }
  const std::string first = Narrowed(kPlainLoops, type, {patterns.front()});
  if (patterns.front() >> 31 == patterns.back() >> 31 &&
      !std::isnan(absl::bit_cast<float>(patterns.back())) &&
      first == Narrowed(kPlainLoops, type, {patterns.back()})) {
    return absl::StartsWith(actual, first) &&
           absl::StartsWith(actual, actual.substr(type.bytes));
  }
  const size_t half = patterns.size() / 2;
  return AgreesWithPlainLoop(type, patterns.first(half),
                             actual.substr(0, half * type.bytes)) &&
         AgreesWithPlainLoop(type, patterns.subspan(half),
                             actual.substr(half * type.bytes));
}

TEST(F32Test, NarrowsAsThePlainLoopDoes) {
  if (SupportedLoops().size() == 1) GTEST_SKIP() << "no vector loops here";
  ForEachBatch(UINT32_MAX, [](const Patterns& patterns) {
    for (const ElementType& type : kArrayElementTypes) {
      if (!type.is_float() || type.bytes > 2) continue;
      for (const InnerLoops* loops : SupportedLoops()) {
        ASSERT_TRUE(loops == &kPlainLoops ||
                    AgreesWithPlainLoop(type, patterns,
                                        Narrowed(*loops, type, patterns)))
            << type.name << " on " << loops->name << " in the batch from "
            << patterns.front();
      }
    }
  });
}

}  // namespace
}  // namespace xla::internal

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  int64_t& stride = xla::internal::stride;
  if (argc > 1 && (!absl::SimpleAtoi(argv[1], &stride) || stride < 1)) {
    std::fputs("usage: f32_test [STRIDE]\n", stderr);
    return 2;
  }
  return RUN_ALL_TESTS();
}
