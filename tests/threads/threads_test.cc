// Work that is large enough to be split among threads, and files that several
// threads read at once. The thread sanitizer watches these for races.

#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "tests/support/formats.h"
#include "xla/diff/diff.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/testing/random.h"
#include "xla/thread_limit.h"

namespace xla {
namespace {

using ::testing::HasSubstr;

constexpr int kThreads = 4;

Literal Random(absl::string_view shape, uint64_t seed = 1) {
  return fixture::Random(ParseShape(shape).value(), seed);
}

template <typename Work>
auto WithThreads(int threads, Work work) {
  const ScopedThreadLimit limit(threads);
  return work();
}

template <typename Work>
void ExpectThreadsChangeNothing(Work work) {
  EXPECT_TRUE(WithThreads(kThreads, work) == WithThreads(1, work));
}

TEST(ThreadsTest, CopyAndConvertAsOneThreadDoes) {
  const Literal array = Random("f32[1100,1000]");
  ExpectThreadsChangeNothing([&] { return array.Clone(); });
  ExpectThreadsChangeNothing([&] { return array.Transpose({1, 0}); });
  ExpectThreadsChangeNothing([&] { return array.Convert(BF16).value(); });
}

TEST(ThreadsTest, PopulateEveryCell) {
  ExpectThreadsChangeNothing([] {
    Literal array(ParseShape("s32[400,500]").value());
    TF_EXPECT_OK(array.PopulateParallel<int32_t>(
        [](absl::Span<const int64_t> index, int) {
          return static_cast<int32_t>(index[0] * 1000 + index[1]);
        }));
    return array;
  });
}

TEST(ThreadsTest, FindADifferenceInTheLastElement) {
  const ScopedThreadLimit limit(kThreads);
  const Literal expected = Random("f32[1100,1000]");
  Literal actual = expected.Clone();
  actual.Set<float>({1099, 999}, 7);
  EXPECT_FALSE(expected == actual);
  EXPECT_THAT(diff::Compare(expected, actual).value().ToString(),
              HasSubstr("(1099, 999)"));
}

TEST(ThreadsTest, ExplainADifferenceAsOneThreadDoes) {
  const Literal expected = Random("f32[600,500]");
  const Literal actual = Random("f32[600,500]", 2);
  ExpectThreadsChangeNothing(
      [&] { return diff::Compare(expected, actual).value().ToString(); });
}

TEST(ThreadsTest, LoadAFileOfSeveralWindows) {
  const ScopedThreadLimit limit(kThreads);
  const Literal array = Random("u64[4200,1000]");
  const std::string path = test::ScratchPath("large.npy");
  TF_ASSERT_OK(io::Save(array, path));
  EXPECT_TRUE(io::Load(path).value() == array);
}

void ExpectEntryCanBeShared(const io::WriteOptions& write) {
  const Literal array = Random("f32[200,100]");
  const std::string path = test::ScratchPath(write.format);
  TF_ASSERT_OK(io::Save(array, path, write));
  io::ReadOptions read;
  read.format = write.format;
  read.shape = array.shape();
  TF_ASSERT_OK_AND_ASSIGN(const io::Entry entry, io::OpenEntry(path, read));

  std::vector<std::thread> readers;
  readers.reserve(kThreads);
  for (int row = 0; row < kThreads; ++row) {
    readers.emplace_back([&, row] {
      const auto slice = TensorSlice::Parse(absl::StrCat(row, ",1:-"));
      EXPECT_TRUE(entry.Read(*slice).value() ==
                  array.Slice({row, 0}, {row + 1, 100}));
      EXPECT_TRUE(entry.Read().value() == array);
      EXPECT_TRUE(*entry.View().value() == array);
    });
  }
  for (std::thread& reader : readers) reader.join();
}

TEST(ThreadsTest, ReadOneEntryAtOnce) {
  for (const char* format : {"checkpoint", "events", "npy", "npz", "proto",
                             "raw", "safetensors", "summary", "tk_map"}) {
    SCOPED_TRACE(format);
    ExpectEntryCanBeShared({.format = format});
  }
  ExpectEntryCanBeShared({.format = "npz", .compress = true});
}

}  // namespace
}  // namespace xla
