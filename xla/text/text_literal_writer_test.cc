#include "xla/text_literal_writer.h"

#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/support/support.h"
#include "xla/literal_util.h"
#include "xla/numeric/element_type.h"
#include "xla/text_literal_reader.h"
#include "xla/thread_limit.h"

namespace xla {
namespace {

using ::testing::HasSubstr;

Literal RandomBits(const Shape& shape) {
  const internal::ElementType& type =
      internal::ElementTypeOf(shape.element_type());
  Literal literal(shape);
  std::mt19937 random(1);
  auto* bytes = static_cast<uint8_t*>(literal.untyped_data());
  for (int64_t i = 0; i < literal.size_bytes(); ++i) {
    bytes[i] = random() & (type.bits < 8 ? type.value_mask() : 0xff);
  }
  return literal;
}

std::string PlainText(const Literal& literal) {
  std::string text = literal.shape().ToString() + "\n";
  literal.EachCellAsString([&](absl::Span<const int64_t> index,
                               const std::string& value) {
    absl::StrAppend(&text, "(", absl::StrJoin(index, ", "), "): ", value, "\n");
  });
  return text;
}

TEST(TextLiteralWriterTest, CellsComeInIndexOrderUnderAHeaderWithoutLayout) {
  const Literal literal = LiteralUtil::CreateR2WithLayout<float>(
      {{1.5, -2}, {1e6, 0.1}}, LayoutUtil::MakeLayout({0, 1}));
  EXPECT_EQ(*TextLiteralWriter::WriteToString(literal),
            "f32[2,2]\n(0, 0): 1.5\n(0, 1): -2\n(1, 0): 1e+06\n(1, 1): 0.1\n");
}

TEST(TextLiteralWriterTest, PiecesAndThreadsGiveThePlainText) {
  std::vector<int64_t> deep(40, 1);
  deep.insert(deep.end(), {11, 101});
  for (const std::vector<int64_t>& sizes :
       {{100001}, {201, 200}, {20000, 3}, {1001, 1}, deep}) {
    const Literal literal = RandomBits(ShapeUtil::MakeShape(S16, sizes));
    const std::string expected = PlainText(literal);
    for (const int threads : {1, 3}) {
      const ScopedThreadLimit limit(threads);
      EXPECT_TRUE(*TextLiteralWriter::WriteToString(literal) == expected)
          << literal.shape();
    }
  }
}

TEST(TextLiteralWriterTest, RandomBitsOfEveryTypeReadBack) {
  for (const internal::ElementType& type : internal::kArrayElementTypes) {
    const Literal literal = RandomBits(
        ShapeUtil::MakeShapeWithDenseLayout(type.type, {30, 110}, {0, 1}));
    const std::string path = test::ScratchPath("bits.txt.gz");
    TF_ASSERT_OK(TextLiteralWriter::WriteToPath(literal, path));
    EXPECT_TRUE(TextLiteralReader::ReadPath(path).value() == literal)
        << type.name;
  }
}

TEST(TextLiteralWriterTest, DynamicSizesFollowTheShapeAndReadBack) {
  Literal literal = LiteralUtil::CreateR2<int32_t>({{1}, {2}});
  literal.SetDynamicSize(0, 1);
  const std::string text = *TextLiteralWriter::WriteToString(literal);
  EXPECT_EQ(text, "s32[<=2,1](1,1)\n(0, 0): 1\n(1, 0): 2\n");
  EXPECT_EQ(TextLiteralReader::ReadString(text)->GetDynamicSize(0), 1);
}

TEST(TextLiteralWriterTest, TupleIsRefusedAndTheOldFileStays) {
  const std::string path = test::WriteScratch("out.txt", "old");
  EXPECT_THAT(
      TextLiteralWriter::WriteToPath(
          LiteralUtil::MakeTupleOwned(LiteralUtil::CreateR0<float>(1)), path),
      test::FailsWith(HasSubstr("out.txt: indexed text holds one array")));
  EXPECT_EQ(test::ReadFile(path), "old");
}

TEST(TextLiteralWriterTest, ArrayWithoutValuesIsRefused) {
  const Shape shape = ShapeUtil::MakeShape(F32, {2});
  EXPECT_THAT(TextLiteralWriter::WriteToString(
                  Literal(shape, /*allocate_arrays=*/false)),
              test::FailsWith(HasSubstr("has no values")));
  EXPECT_THAT(TextLiteralWriter::WriteToString(
                  Literal::CreateFromShapeWithUnknownLeafArrays(shape)),
              test::FailsWith(HasSubstr("has no values")));
}

TEST(TextLiteralWriterTest, FullDeviceIsReported) {
  EXPECT_THAT(TextLiteralWriter::WriteToPath(
                  RandomBits(ShapeUtil::MakeShape(U8, {200000})), "/dev/full"),
              test::FailsWith(HasSubstr("/dev/full: cannot write: No space")));
}

}  // namespace
}  // namespace xla
