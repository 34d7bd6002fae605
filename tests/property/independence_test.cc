// No result depends on the layout, the instruction set, the number of threads
// or the locale.

#include <pthread.h>
#include <rapidcheck.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <functional>
#include <locale>
#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "tests/property/arbitrary.h"
#include "tests/support/support.h"
#include "xla/diff/diff.h"
#include "xla/io/io.h"
#include "xla/io/listing.h"
#include "xla/kernels/inner_loops.h"
#include "xla/print/preview.h"
#include "xla/thread_limit.h"

namespace {
std::atomic<int> threads_woken{0};
}  // namespace

// The linker's --wrap sends here the calls by which the pool wakes a thread.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" decltype(pthread_cond_signal) __real_pthread_cond_signal;
extern "C" int __wrap_pthread_cond_signal(pthread_cond_t* condition) {
  ++threads_woken;
  return __real_pthread_cond_signal(condition);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace xla::test {
namespace {

// Gives its result as bytes.
using Operation = std::function<std::string(const Literal&)>;
using Operations = std::map<std::string, Operation>;

std::string BytesOf(const Literal& array) {
  const Literal rows =
      array.Relayout(LayoutUtil::GetDefaultLayoutForShape(array.shape()));
  return {static_cast<const char*>(rows.untyped_data()),
          static_cast<size_t>(rows.size_bytes())};
}

Literal Converted(const Literal& array, PrimitiveType type) {
  return array.Convert(ShapeUtil::ElementIsComplex(array.shape()) ? C64 : type)
      .value();
}

Literal WithoutFirstIndices(const Literal& array) {
  std::vector<int64_t> start;
  for (const int64_t size : array.shape().dimensions()) {
    start.push_back(size > 1 ? 1 : 0);
  }
  return array.Slice(start, array.shape().dimensions());
}

Literal Doubled(const Literal& array) {
  Shape shape = LayoutUtil::GetWithDefaultLayout(array.shape());
  ShapeUtil::AppendMinorDimension(2, &shape);
  std::vector<int64_t> kept(array.shape().rank());
  std::iota(kept.begin(), kept.end(), 0);
  return array.Broadcast(shape, kept).value();
}

// The report on `array` against its rounding to `type`.
std::string Report(const Literal& array, PrimitiveType type) {
  diff::Options options;
  options.tolerance = diff::Tolerance().Rel(1e-3);
  const Literal rounded =
      Converted(Converted(array, type), array.shape().element_type());
  return diff::Compare(array, rounded, options)->ToString();
}

std::string Statistics(const Literal& array) {
  const std::string json = io::ListEntries({{io::Entry::Borrow("", array)}},
                                           {.statistics = true, .json = true})
                               .text;
  return json.substr(json.find("\"elements\""));  // The layout comes before.
}

// Those that any array takes, with arguments that are drawn once.
Operations AnyOperations(int64_t rank) {
  const PrimitiveType type = AnyType();
  const Layout order = AnyLayout(rank);
  RC_LOG() << PrimitiveType_Name(type) << " " << order << "\n";
  using In = const Literal&;
  return {
      {"convert", [=](In a) { return BytesOf(Converted(a, type)); }},
      {"relayout", [=](In a) { return BytesOf(a.Relayout(order)); }},
      {"transpose",
       [=](In a) { return BytesOf(a.Transpose(order.minor_to_major())); }},
      {"slice", [](In a) { return BytesOf(WithoutFirstIndices(a)); }},
      {"broadcast", [](In a) { return BytesOf(Doubled(a)); }},
      {"diff", [=](In a) { return Report(a, type); }},
      {"statistics", Statistics},
  };
}

// The values that come back from a file, and with `with_file` the file too.
Operation Through(const std::string& format, bool with_file) {
  return [=](const Literal& array) -> std::string {
    const std::string path = ScratchPath(format);
    const auto ignore = [](const std::string&) {};
    if (!io::Save(array, path, {.format = format, .on_warning = ignore}).ok()) {
      return "";
    }
    io::ReadOptions options;
    options.format = format;
    return BytesOf(io::Load(path, options).value()) +
           (with_file ? ReadFile(path) : "");
  };
}

Operation Printing(PreviewOptions::Style style) {
  return [=](const Literal& array) {
    PreviewOptions options;
    options.style = style;
    return Preview("", array, options).value();
  };
}

Operations WithText(Operations operations) {
  operations.insert({
      {"text", Through("text", /*with_file=*/true)},
      {"hlo", Through("hlo", /*with_file=*/false)},
      {"pbtxt", Through("pbtxt", /*with_file=*/false)},
      {"npy", Through("npy", /*with_file=*/false)},
      {"safetensors", Through("safetensors", /*with_file=*/true)},
      {"numpy style", Printing(PreviewOptions::Style::kNumpy)},
      {"grid style", Printing(PreviewOptions::Style::kGrid)},
      {"xla style", Printing(PreviewOptions::Style::kXla)},
  });
  return operations;
}

using Results = std::map<std::string, std::string>;

Results ResultsOf(const Operations& operations, const Literal& array) {
  Results results;
  for (const auto& [name, operation] : operations) {
    results[name] = operation(array);
  }
  return results;
}

void CheckSame(const Results& expected, const Results& actual) {
  constexpr size_t kLongestShown = 4000;
  for (const auto& [name, bytes] : expected) {
    if (actual.at(name) == bytes) continue;
    RC_FAIL(absl::StrCat(name, " gave\n",
                         actual.at(name).substr(0, kLongestShown),
                         "\nand not\n", bytes.substr(0, kLongestShown)));
  }
}

TEST(IndependenceTest, OfLayout) {
  EXPECT_TRUE(CheckFew(80, [] {
    const Literal array = AnyArray();
    const int64_t rank = array.shape().rank();
    Operations operations = WithText(AnyOperations(rank));
    // The mean is summed in the order of memory, which can change its last
    // digit.
    operations["statistics"] = [](const Literal& a) {
      std::string json = Statistics(a);
      const size_t mean = json.find("\"mean\"");
      return json.erase(mean, json.find('\n', mean) - mean);
    };
    operations["hash"] = [](const Literal& a) {
      return absl::StrCat(absl::HashOf(Literal::AbslHashable<false>(a)));
    };
    CheckSame(ResultsOf(operations, array),
              ResultsOf(operations, array.Relayout(AnyLayout(rank))));
  }));
}

TEST(IndependenceTest, OfInstructionSet) {
  const absl::Cleanup restore = [&usual = internal::ActiveLoops()] {
    internal::SetActiveLoopsForTest(usual);
  };
  EXPECT_TRUE(rc::check([] {
    const Literal array = AnyArray();
    const Operations operations = AnyOperations(array.shape().rank());
    internal::SetActiveLoopsForTest(internal::kPlainLoops);
    const Results expected = ResultsOf(operations, array);
    for (const internal::InnerLoops* loops : internal::SupportedLoops()) {
      RC_LOG() << loops->name << "\n";
      internal::SetActiveLoopsForTest(*loops);
      CheckSame(expected, ResultsOf(operations, array));
    }
  }));
}

// Of any type and rank, with a little more than `bytes` and `elements`.
Literal AnyLargeArray(int64_t bytes, int64_t elements) {
  const PrimitiveType type = AnyType();
  int64_t rest = std::max(bytes / primitive_util::ByteWidth(type), elements);
  std::vector<int64_t> sizes;
  for (int64_t more = AnyNumber(0, 3); more > 0; --more) {
    rest /= sizes.emplace_back(AnyNumber(20, 100));
  }
  sizes.push_back(rest + AnyNumber(1, 10));
  return AnyArray(type, sizes);
}

void CheckThreadCounts(const Operations& operations, const Literal& array) {
  const int many = AnyNumber(2, 8);
  for (const auto& operation : operations) {
    RC_LOG() << operation.first << " on " << many << " threads\n";
    const auto run = [&](int threads) {
      const ScopedThreadLimit limit(threads);
      threads_woken = 0;
      Results results = ResultsOf({operation}, array);
      // Or the array was too small to show anything.
      RC_ASSERT((threads_woken > 0) == (threads > 1));
      return results;
    };
    CheckSame(run(1), run(many));
  }
}

TEST(IndependenceTest, OfThreadsInKernels) {
  EXPECT_TRUE(CheckFew(4, [] {
    const Literal array =
        AnyLargeArray(/*bytes=*/4 << 20, /*elements=*/600'000);
    CheckThreadCounts(AnyOperations(array.shape().rank()), array);
  }));
}

TEST(IndependenceTest, OfThreadsInText) {
  EXPECT_TRUE(CheckFew(3, [] {
    CheckThreadCounts({{"text", Through("text", /*with_file=*/true)},
                       {"hlo", Through("hlo", /*with_file=*/true)}},
                      AnyLargeArray(/*bytes=*/0, /*elements=*/150'000));
  }));
}

// The C library never frees its copy of LOCPATH.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:argz_add_sep";
}

// While it lives, C and C++ write 1234.5 as "1.234,5".
class GermanNumbers {
 public:
  GermanNumbers() {
    // The build makes the locale, since a machine need not have one.
    setenv("LOCPATH", "tests/property", /*overwrite=*/1);
    setenv("LC_NUMERIC", "comma", /*overwrite=*/1);
    unsetenv("LC_ALL");
    unsetenv("LANG");
    std::locale::global(std::locale(""));
  }
  ~GermanNumbers() { std::locale::global(std::locale::classic()); }
};

TEST(IndependenceTest, OfLocaleAtATie) {
  const GermanNumbers german;
  const std::string path =
      WriteScratch("ties.hlo", "bf16[3] {257, 259, 257.00000000000000000001}");
  EXPECT_EQ(io::Load(path)->ToString(), "bf16[3] {256, 260, 258}");
}

TEST(IndependenceTest, OfLocale) {
  {
    const GermanNumbers german;
    std::ostringstream stream;
    stream << 1234.5;
    ASSERT_EQ(stream.str(), "1.234,5");
    ASSERT_EQ(std::to_string(1.5), "1,500000");
  }
  EXPECT_TRUE(CheckFew(40, [] {
    const Literal array = AnyArray();
    Operations operations = WithText(AnyOperations(array.shape().rank()));
    operations["pbtxt"] = Through("pbtxt", /*with_file=*/true);
    const Results expected = ResultsOf(operations, array);
    const GermanNumbers german;
    CheckSame(expected, ResultsOf(operations, array));
  }));
}

}  // namespace
}  // namespace xla::test
