#include "xla/literal/literal_view.h"

#include <numeric>
#include <string>

#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace xla {
namespace {

TEST(LiteralViewTest, EveryRunOfAStridedViewComesInIndexOrder) {
  std::string bytes(3 * 4 * 5, '\0');
  std::iota(bytes.begin(), bytes.end(), 0);
  const internal::ArrayView view =
      internal::RowMajorView(U8, {3, 4, 5}, bytes.data())
          .Slice({0, 1, 1}, {3, 4, 5})
          .Transpose({2, 0, 1});
  std::string expected;
  for (int64_t i = 0; i < view.count(); ++i) {
    expected += *view.At(view.IndexAt(i));
  }
  ASSERT_EQ(test::ToHex(expected.substr(0, 4)), "060b101a");
  internal::RunReader reader(view);
  for (int64_t begin = 0; begin < view.count(); ++begin) {
    for (int64_t count = 1; begin + count <= view.count(); ++count) {
      ASSERT_EQ(std::string(reader.Read(begin, count), count),
                expected.substr(begin, count));
    }
  }
}

TEST(LiteralViewTest, ARowMajorViewIsReadInPlace) {
  const float values[6] = {};
  const internal::ArrayView view = internal::ViewOf(
      ShapeUtil::MakeShapeWithDenseLayout(F32, {2, 3}, {0, 1}), values);
  EXPECT_FALSE(view.IsRowMajor());
  const internal::ArrayView in_memory = view.Transpose(view.MemoryOrder());
  EXPECT_EQ(internal::RunReader(in_memory).Read(2, 3),
            static_cast<const void*>(values + 2));
}

}  // namespace
}  // namespace xla
