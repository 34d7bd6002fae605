#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "tests/support/support.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"
#include "xla/shape/tiling.h"

namespace xla::io {
namespace {

using test::FailsWith;
using test::FromHex;
using test::ScratchPath;
using test::WriteScratch;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

absl::StatusOr<Entry> OpenRaw(absl::string_view shape,
                              absl::string_view bytes) {
  ReadOptions options;
  options.shape = *ParseShape(shape);
  return OpenEntry(WriteScratch("x.raw", bytes), options);
}

// The values, or else the error.
std::string ShowRaw(absl::string_view shape, absl::string_view hex) {
  const absl::StatusOr<Entry> entry = OpenRaw(shape, FromHex(hex));
  const absl::StatusOr<Literal> literal =
      entry.ok() ? entry->Read() : entry.status();
  return literal.ok() ? literal->ToStringWithoutShapeOneline()
                      : std::string(literal.status().message());
}

TEST(RawTest, IsWrittenRowMajorWhateverTheLayout) {
  TF_ASSERT_OK(Save(LiteralUtil::CreateR2WithLayout<int16_t>({{1, 2}, {3, -4}},
                                                             Layout({0, 1})),
                    ScratchPath("x.raw")));
  EXPECT_EQ(test::ToHex(test::ReadFile(ScratchPath("x.raw"))),
            "010002000300fcff");
}

TEST(RawTest, OrderOfTheLayoutIsHonoured) {
  EXPECT_EQ(ShowRaw("u8[2,2]{0,1}", "01020304"), "{ { 1, 3 }, { 2, 4 } }");
}

TEST(RawTest, TilesAndTheirPaddingAreHonoured) {
  EXPECT_EQ(ShowRaw("u4[2,3]{1,0:T(2,2)}", "0102040503ee06ee"),
            "{ { 1, 2, 3 }, { 4, 5, 6 } }");
  EXPECT_EQ(ShowRaw("u8[2,2]{1,0:T(2,2)(2,1)}", "01030204"),
            "{ { 1, 2 }, { 3, 4 } }");
  EXPECT_EQ(ShowRaw("u8[]{:T(4)}", "07eeeeee"), "7");
  EXPECT_EQ(ShowRaw("u8[3]{0:L(4)}", "010203ee"), "{1, 2, 3}");
}

TEST(RawTest, EachElementComesFromItsTiledOffset) {
  for (const char* text :
       {"s32[10,30]{1,0:T(8,16)(2,1)}", "s32[3,5,7]{0,2,1:T(*,4,2)}",
        "s32[9]{0:T(2,4)(3)}"}) {
    const internal::Tiling tiling = *internal::Tiling::Of(*ParseShape(text));
    std::vector<int32_t> offsets(tiling.padded_elements());
    std::iota(offsets.begin(), offsets.end(), 0);
    const Literal literal =
        *OpenRaw(text,
                 {reinterpret_cast<char*>(offsets.data()), offsets.size() * 4})
             ->Read();
    literal.EachCell<int32_t>(
        [&](absl::Span<const int64_t> index, int32_t value) {
          ASSERT_EQ(value, tiling.OffsetOf(index)) << text;
        });
  }
}

TEST(RawTest, NarrowElementsMayBePackedOrSignExtended) {
  EXPECT_EQ(ShowRaw("s4[3]{0:E(4)}", "f108"), "{1, -1, -8}");
  EXPECT_EQ(ShowRaw("s4[2]", "f80f"), "{-8, -1}");
  EXPECT_THAT(ShowRaw("s4[2]", "f100"), HasSubstr("the byte 0xf1 is no s4"));
  EXPECT_THAT(ShowRaw("f32[1]{0:E(16)}", "0000"),
              HasSubstr("elements of 16 bits"));
  EXPECT_EQ(OpenRaw("u4[4]{0:E(4)}", FromHex("2143"))
                ->Read(*TensorSlice::Parse("1,2"))
                ->ToString(),
            "u4[2] {2, 3}");
}

TEST(RawTest, SizeMustMatchExactly) {
  EXPECT_THAT(ShowRaw("u16[2]", "0000000000"),
              HasSubstr("takes 4 bytes, but the file has 5"));
  EXPECT_THAT(Load(WriteScratch("x.raw", "")),
              FailsWith(HasSubstr("records no shape")));
}

TEST(RawTest, BytesThatLookLikeGzipAreStillValues) {
  EXPECT_EQ(ShowRaw("u8[3]", "1f8b08"), "{31, 139, 8}");
}

TEST(RawTest, SliceOfAFileOfSeveralWindowsHasTheRightElements) {
  std::vector<int32_t> values(3 * 3000 * 1000);
  std::iota(values.begin(), values.end(), 0);
  const Entry entry =
      *OpenRaw("s32[3,3000,1000]",
               {reinterpret_cast<char*>(values.data()), values.size() * 4});
  EXPECT_THAT(entry.Read(*TensorSlice::Parse("-:2999,1:7,1"))->data<int32_t>(),
              ElementsAre(2999007, 5999007, 8999007));
  EXPECT_TRUE(entry.Read()->data<int32_t>() == values);
}

TEST(LiteralProtoTest, EveryCutIsRefused) {
  const std::string whole =
      LiteralUtil::CreateR1<float>({1, 2}).ToProto().SerializeAsString();
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(Load(WriteScratch("cut.pb", whole.substr(0, size))),
                FailsWith(HasSubstr("cut.pb: ")));
  }
}

TEST(LiteralProtoTest, ValuesInAnotherTypesFieldGiveAWarning) {
  LiteralProto proto = LiteralUtil::CreateR0<float>(1).ToProto();
  proto.add_s32s(5);
  std::vector<std::string> warnings;
  ReadOptions options;
  options.on_warning = [&](const std::string& text) {
    warnings.push_back(text);
  };
  EXPECT_TRUE(
      Load(WriteScratch("x.pb", proto.SerializeAsString()), options).ok());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the field s32s")));
}

TEST(LiteralProtoTest, TextErrorHasItsLine) {
  EXPECT_THAT(
      Load(WriteScratch("x.pbtxt", "shape {\n  element_type: F33\n}\n")),
      FailsWith(testing::ContainsRegex("x.pbtxt:[23]: .*F33")));
}

TEST(LiteralProtoTest, TextKeepsExtremesAndWarnsOfAMarkedNan) {
  using Limits = std::numeric_limits<float>;
  const Literal extremes =
      LiteralUtil::CreateR1<float>({Limits::max(), Limits::denorm_min(), -0.0F,
                                    -Limits::infinity(), Limits::quiet_NaN()});
  std::vector<std::string> warnings;
  const WriteOptions options = {
      .on_warning = [&](const std::string& text) { warnings.push_back(text); }};
  TF_ASSERT_OK(Save(extremes, ScratchPath("x.pbtxt"), options));
  EXPECT_EQ(Load(ScratchPath("x.pbtxt")).value(), extremes);
  TF_ASSERT_OK(Save(LiteralUtil::CreateR0(-Limits::quiet_NaN()),
                    ScratchPath("x.pbtxt"), options));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("sign and payload")));
}

}  // namespace
}  // namespace xla::io
