// What must hold for any array: of any type, dimensions, layout and bits.

#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "tests/support/support.h"
#include "xla/internal/literal_bits.h"
#include "xla/io/io.h"
#include "xla/kernels/inner_loops.h"
#include "xla/numeric/element_type.h"
#include "xla/tensor_slice_util.h"

namespace xla {
namespace {

// From `low` up to but excluding `high`.
int64_t AnyNumber(int64_t low, int64_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high));
}

std::mt19937 AnyGenerator() { return std::mt19937(AnyNumber(0, 1 << 30)); }

PrimitiveType AnyType() {
  return internal::kArrayElementTypes[AnyNumber(0, internal::kArrayElementTypes
                                                       .size())]
      .type;
}

Layout AnyLayout(int64_t rank) {
  std::vector<int64_t> order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), AnyGenerator());
  return Layout(order);
}

Literal AnyArray(int64_t least_size = 0) {
  std::vector<int64_t> sizes(AnyNumber(0, 5));
  for (int64_t& size : sizes) {
    size = AnyNumber(least_size, sizes.size() < 3 ? 70 : 7);
  }
  Shape shape = ShapeUtil::MakeShape(AnyType(), sizes);
  *shape.mutable_layout() = AnyLayout(shape.rank());
  RC_LOG() << shape << "\n";
  Literal array(shape);
  auto* bytes = static_cast<char*>(array.untyped_data());
  std::generate_n(bytes, array.size_bytes(), AnyGenerator());
  internal::TidyElements(shape.element_type(), bytes, array.element_count());
  return array;
}

TEST(PropertyTest, ArraySurvivesEachFormatThatTakesIt) {
  EXPECT_TRUE(rc::check([] {
    const Literal array = AnyArray();
    for (const std::string& format : io::FormatNames()) {
      RC_LOG() << format << "\n";
      const std::string path = test::ScratchPath(format);
      bool warned = false;
      const absl::Status saved =
          io::Save(array, path,
                   {.format = format,
                    .on_warning = [&](const std::string&) { warned = true; }});
      RC_ASSERT(saved.ok() || absl::IsInvalidArgument(saved));
      // Only pbtxt may lose something, the payload of a NaN, and it says so.
      RC_ASSERT(!warned || format == "pbtxt");
      if (!saved.ok() || warned) continue;
      io::ReadOptions options;
      options.format = format;
      if (format == "raw") {
        options.shape = LayoutUtil::GetWithDefaultLayout(array.shape());
      }
      const absl::StatusOr<Literal> loaded = io::Load(path, options);
      RC_ASSERT(loaded.status().ToString() == "OK");
      RC_ASSERT(*loaded == array);
    }
  }));
}

TEST(PropertyTest, ShardsAssembleInAnyOrderAndNoneCanBeSpared) {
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

TEST(PropertyTest, ResultsDependOnNeitherLayoutNorInstructionSet) {
  EXPECT_TRUE(rc::check([] {
    const Literal array = AnyArray();
    const PrimitiveType type =
        ShapeUtil::ElementIsComplex(array.shape()) ? C64 : AnyType();
    const Layout layout = AnyLayout(array.shape().rank());
    const std::string expected = array.Convert(type)->ToString();
    // The last set is the default one, so the loop leaves that in place.
    for (const internal::InnerLoops* loops : internal::SupportedLoops()) {
      internal::SetActiveLoopsForTest(*loops);
      RC_ASSERT(array.Relayout(layout).Convert(type)->ToString() == expected);
    }
  }));
}

}  // namespace
}  // namespace xla
