// Whatever is written or cut up comes back as it was, and a file that is cut
// short never passes for the whole.

#include <rapidcheck.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "tests/property/arbitrary.h"
#include "tests/support/support.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/io.h"
#include "xla/tensor_slice_util.h"

namespace xla::test {
namespace {

// These record neither a type nor more than two dimensions.
bool IsTable(const std::string& format) {
  return format == "csv" || format == "tsv" || format == "savetxt";
}

// False if the format cannot hold `literal`.
bool SaveIfItFits(const Literal& literal, const std::string& format,
                  const std::string& path) {
  RC_LOG() << format << "\n";
  bool warned = false;
  const absl::Status saved = io::Save(
      literal, path, {.format = format, .on_warning = [&](const std::string&) {
                        warned = true;
                      }});
  RC_ASSERT(saved.ok() || absl::IsInvalidArgument(saved));
  // A warning tells of a loss: dynamic sizes, dimensions, or a NaN's payload.
  RC_ASSERT(!warned || format == "pbtxt" || literal.shape().is_dynamic() ||
            (IsTable(format) && literal.shape().dimensions().size() > 2));
  return saved.ok() && !warned;
}

io::ReadOptions OptionsFor(const Literal& literal, const std::string& format) {
  io::ReadOptions options;
  options.format = format;
  if (format == "raw" || IsTable(format)) {
    options.shape = LayoutUtil::GetWithDefaultLayout(literal.shape());
  }
  return options;
}

void CheckMembersAreEntries(const Literal& tuple, const std::string& format,
                            const std::string& path) {
  for (const auto& leaf : ShapeUtil::GetLeafShapes(tuple.shape())) {
    if (!leaf.shape.IsArray()) continue;
    const Literal member = io::Load(path + ":" + absl::StrJoin(leaf.index, "/"),
                                    OptionsFor(tuple, format))
                               .value();
    RC_ASSERT(member == LiteralSlice(tuple, leaf.index).Clone());
  }
}

void CheckRoundTrips(const Literal& literal) {
  for (const std::string& format : io::FormatNames()) {
    const std::string path = ScratchPath(format);
    if (!SaveIfItFits(literal, format, path)) {
      RC_ASSERT(format != "proto");
      continue;
    }
    if (literal.shape().IsTuple() &&
        !internal::FormatNamed(format).value()->Has(internal::kTuples)) {
      CheckMembersAreEntries(literal, format, path);
      continue;
    }
    const absl::StatusOr<Literal> loaded =
        io::Load(path, OptionsFor(literal, format));
    RC_ASSERT(loaded.status().ToString() == "OK");
    RC_ASSERT(*loaded == literal);
  }
}

TEST(RoundTripTest, ArraySurvivesEachFormatThatTakesIt) {
  EXPECT_TRUE(rc::check([] { CheckRoundTrips(AnyArray()); }));
}

TEST(RoundTripTest, SoDoTuplesTokensAndDynamicSizes) {
  EXPECT_TRUE(CheckFew(60, [] { CheckRoundTrips(AnyLiteral()); }));
}

TEST(RoundTripTest, SliceOfAFileIsThatSliceOfItsArray) {
  EXPECT_TRUE(CheckFew(40, [] {
    const Literal array = AnyArray(/*least_size=*/1);
    std::vector<TensorSlice::Extent> extents;
    for (const int64_t size : array.shape().dimensions()) {
      const int64_t start = AnyNumber(0, size);
      extents.push_back({start, AnyNumber(1, size - start + 1)});
    }
    const TensorSlice slice = TensorSlice::Create(extents).value();
    const Literal expected = ReadSlice(array, slice).value();
    for (const std::string& format : io::FormatNames()) {
      const std::string path = ScratchPath(format);
      if (!SaveIfItFits(array, format, path)) continue;
      const io::Entry entry =
          io::OpenEntry(path, OptionsFor(array, format)).value();
      RC_ASSERT(entry.Read(slice).value() == expected);
    }
  }));
}

TEST(RoundTripTest, ShardsAssembleInAnyOrderAndNoneCanBeSpared) {
  EXPECT_TRUE(rc::check([] {
    const Literal array = AnyArray(/*least_size=*/1);
    std::vector<int64_t> counts;
    for (const int64_t size : array.shape().dimensions()) {
      counts.push_back(AnyNumber(1, std::min<int64_t>(size, 4) + 1));
    }
    std::vector<Shard> shards = SplitIntoShards(array, counts).value();
    std::shuffle(shards.begin(), shards.end(), AnyGenerator());
    RC_ASSERT(AssembleShards(array.shape(), shards).value() == array);
    shards.pop_back();
    RC_ASSERT(!AssembleShards(array.shape(), shards).ok());
  }));
}

// Whether `rest` can be lost and leave a valid file, as docs/limits.md lists.
bool IsValidWithout(absl::string_view rest, const std::string& format,
                    const Literal& whole) {
  if (format == "text" || format == "pbtxt") {
    return !absl::StrContains(rest, ':');  // Within the last number.
  }
  if (IsTable(format)) {
    return rest.find_first_of(",\t \n") == rest.size() - 1;  // The same.
  }
  return format == "tensor_proto" &&
         static_cast<int64_t>(rest.size()) > whole.size_bytes();
}

// Shortens `file`, which is `path` or lies beside it, a byte at a time.
void CheckEveryCut(const Literal& whole, const std::string& format,
                   const std::string& path, const std::string& file) {
  const std::string bytes = ReadFile(file);
  for (size_t size = bytes.size(); size-- > 0;) {
    std::filesystem::resize_file(file, size);
    const absl::StatusOr<Literal> cut =
        io::Load(path, OptionsFor(whole, format));
    const bool is_right =
        cut.ok()
            ? *cut == whole || IsValidWithout(bytes.substr(size), format, whole)
            : absl::StartsWith(cut.status().message(), path);
    if (!is_right) RC_FAIL(file + " cut at " + std::to_string(size));
  }
}

TEST(RoundTripTest, GzipCutWithinItsMagicIsNotRawElements) {
  io::ReadOptions options;
  options.as = U8;
  EXPECT_THAT(io::Load(WriteScratch("cut.raw.gz", "\x1f\x8b"), options),
              FailsWith(testing::HasSubstr("cut short")));
}

TEST(RoundTripTest, FileCutAtAnyOffsetIsRefusedByName) {
  EXPECT_TRUE(CheckFew(4, [] {
    // Every format has f32.
    const PrimitiveType type = AnyNumber(0, 2) == 0 ? F32 : AnyType();
    const Literal array = AnyArray(type, {AnyNumber(1, 3), AnyNumber(1, 4)});
    for (const std::string& format : io::FormatNames()) {
      const std::string path = ScratchPath(format);
      if (format == "checkpoint") {
        for (const char* ending : {".index", ".data-00000-of-00001"}) {
          if (!SaveIfItFits(array, format, path)) break;
          CheckEveryCut(array, format, path, path + ending);
        }
        continue;
      }
      for (const std::string& file : {path, path + ".gz"}) {
        if (SaveIfItFits(array, format, file)) {
          CheckEveryCut(array, format, file, file);
        }
      }
    }
  }));
}

}  // namespace
}  // namespace xla::test
