#include "xla/packed_literal_reader.h"

#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace xla {
namespace {

using test::FailsWith;
using test::IsOk;
using test::StatusIs;
using testing::HasSubstr;
using testing::Not;

PackedLiteralReader ReaderOf(absl::string_view hex) {
  std::unique_ptr<tsl::RandomAccessFile> file;
  TF_CHECK_OK(tsl::Env::Default()->NewRandomAccessFile(
      test::WriteScratch("packed", test::FromHex(hex)), &file));
  return PackedLiteralReader(file.release());
}

TEST(PackedLiteralReaderTest, ReadsArraysOneAfterAnother) {
  PackedLiteralReader reader = ReaderOf("0000803f01020304");
  EXPECT_EQ(reader.Read(ShapeUtil::MakeShape(F32, {})).value().ToString(),
            "f32[] 1");
  EXPECT_FALSE(reader.IsExhausted());
  const Layout columns({0, 1});
  EXPECT_EQ(reader.Read(ShapeUtil::MakeShape(U8, {2, 2}), &columns)
                .value()
                .ToStringOneline(),
            "u8[2,2] { { 1, 3 }, { 2, 4 } }");
  EXPECT_TRUE(reader.IsExhausted());
}

TEST(PackedLiteralReaderTest, AShortFileIsUsedUpWithoutAllocating) {
  PackedLiteralReader reader = ReaderOf("0102030405");
  EXPECT_THAT(
      reader.Read(ShapeUtil::MakeShape(F32, {1000000, 1000000})),
      StatusIs(absl::StatusCode::kOutOfRange, HasSubstr("only 5 remain")));
  EXPECT_TRUE(reader.IsExhausted());
}

TEST(PackedLiteralReaderTest, RefusesTuplesAndBadLayouts) {
  PackedLiteralReader reader = ReaderOf("0102");
  const Layout bad({1});
  EXPECT_THAT(reader.Read(ShapeUtil::MakeNil()),
              FailsWith(HasSubstr("holds arrays")));
  EXPECT_THAT(reader.Read(ShapeUtil::MakeShape(U8, {2}), &bad), Not(IsOk()));
}

}  // namespace
}  // namespace xla
