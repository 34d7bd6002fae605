#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/numeric/unaligned.h"

namespace xla {
namespace {

using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

class SafetensorsTest : public test::FormatTest {
 protected:
  SafetensorsTest() : FormatTest("safetensors") {}
};

std::string File(absl::string_view json, absl::string_view hex = "07") {
  std::string length(8, '\0');
  internal::StoreUnaligned<uint64_t>(json.size(), length.data());
  return absl::StrCat(length, json, test::FromHex(hex));
}

constexpr char kByte[] = R"("dtype":"U8","shape":[],"data_offsets":[0,1])";

TEST_F(SafetensorsTest, UnknownFieldsAreSkippedWhateverTheyHold) {
  EXPECT_EQ(Contents(File(absl::StrCat(
                R"({"a":{"x":{"dtype":[1,{"shape":2}]},)", kByte, "}}"))),
            "a=u8[] 7");
}

TEST_F(SafetensorsTest, MalformedHeadersAreRefusedWithTheirCause) {
  for (const auto& [json, cause] :
       std::vector<std::pair<std::string, std::string>>{
           {"[]", "the header is a list, not an object"},
           {R"({"a":1})", "tensor \"a\" is 1, not an object"},
           {R"({"a":{}})", "dtype is missing"},
           {R"({"a":{"dtype":"U8","data_offsets":[0,1]}})", "shape is missing"},
           {R"({"a":{"dtype":"U8","shape":[],"data_offsets":[0,1,1]}})",
            "two numbers"},
           {R"({"a":{"dtype":"U8","shape":[[1]]}})",
            "an item of shape is a list"},
           {R"({"a":{"shape":[18446744073709551615]}})",
            "not an integer from 0"},
           {R"({"a":{"dtype":"U8","shape":[],"data_offsets":[1,0]}})",
            "need 1 byte"},
           {absl::StrCat(R"({"a":{"shape":[],)", kByte, "}}"),
            "shape is given twice"},
           {R"({"__metadata__":{},"__metadata__":{}})", "given twice"},
           {R"({"__metadata__":[]})", "is a list"},
           {R"({"\ud800":{}})", "invalid JSON"},
           {"\xef\xbb\xbf{}", "byte-order mark"},
           {R"({"a":{"x":)" + std::string(100000, '['), "nested more than"},
       }) {
    EXPECT_THAT(Contents(File(json)), HasSubstr(cause));
  }
}

TEST_F(SafetensorsTest, RepeatedNameGivesAWarning) {
  EXPECT_EQ(
      Contents(File(absl::StrCat("{\"a\":{", kByte, "},\"a\":{", kByte, "}}"))),
      "a=u8[] 7");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("two tensors are named \"a\"")));
}

TEST_F(SafetensorsTest, FourBitFloatsArePackedLowBitsFirst) {
  const std::string file =
      Save("f4e2m1fn[2,3]{0,1} {{0.5, 1, 1.5}, {2, 3, -6}}").value();
  EXPECT_THAT(test::ToHex(file), testing::EndsWith("2143f5"));
  EXPECT_EQ(Open(file)
                .value()
                .entries[0]
                .Read(*TensorSlice::Parse("1,1:0,2"))
                .value(),
            test::LiteralOf("f4e2m1fn[1,2] {{2, 3}}"));
  EXPECT_THAT(Save("f4e2m1fn[1] {1}"), FailsWith(HasSubstr("whole bytes")));
}

TEST_F(SafetensorsTest, WhatTheFormatCannotHoldIsRefused) {
  EXPECT_THAT(Save("c128[] (1, 2)"), FailsWith(HasSubstr("a format that can")));
  EXPECT_THAT(Save(io::Archive{{{"__metadata__", test::LiteralOf("s8[] 1")}}}),
              FailsWith(HasSubstr("reserved")));
  EXPECT_THAT(Save(io::Archive{{}, {{"key", "\xff"}}}),
              FailsWith(HasSubstr("UTF-8")));
}

TEST_F(SafetensorsTest, WithstandsCutsAndDamage) {
  const std::string file =
      Save(io::Archive{{{"a", test::LiteralOf("s8[1] {1}")},
                        {"b", test::LiteralOf("f32[] 2")}},
                       {{"k", "v"}}})
          .value();
  ExpectEveryCutIsRefused(file);
  ExpectDamageIsSurvived(file);
}

class IndexTest : public test::FormatTest {
 protected:
  IndexTest() : FormatTest("safetensors_index") {
    TF_CHECK_OK(io::Save(
        io::Archive{{{"b", test::LiteralOf("s8[] 1")}}, {{"format", "pt"}}},
        test::ScratchPath("1.safetensors")));
    TF_CHECK_OK(io::Save(io::Archive{{{"a", test::LiteralOf("s8[] 2")},
                                      {"c", test::LiteralOf("s8[] 3")}}},
                         test::ScratchPath("2.safetensors")));
  }

  static std::string Index(absl::string_view map) {
    return absl::StrCat(R"({"metadata":{"total_size":3},"weight_map":{)", map,
                        "}}");
  }
};

TEST_F(IndexTest, JoinsTheShards) {
  const std::string index =
      Index(R"("c":"2.safetensors","b":"1.safetensors","a":"2.safetensors")");
  EXPECT_EQ(Contents(index), "a=s8[] 2; b=s8[] 1; c=s8[] 3");
  EXPECT_EQ(Open(index).value().metadata, (io::Metadata{{"format", "pt"}}));
  EXPECT_THAT(warnings_, ElementsAre());
  ExpectEveryCutIsRefused(index);
}

TEST_F(IndexTest, TensorThatIsNotListedGivesAWarning) {
  EXPECT_EQ(Contents(Index(R"("a":"2.safetensors")")), "a=s8[] 2");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("ignoring \"c\"")));
}

TEST_F(IndexTest, WhatIsMissingIsNamed) {
  EXPECT_THAT(Contents(Index(R"("a":"3.safetensors")")),
              HasSubstr("3.safetensors\" is missing"));
  EXPECT_THAT(Contents(Index(R"("a":"1.safetensors")")),
              HasSubstr("has no tensor \"a\""));
  EXPECT_THAT(Contents("{}"), HasSubstr("no weight_map"));
}

TEST_F(IndexTest, CannotReachBeyondItsFolder) {
  for (const std::string& path :
       {std::string("../1.safetensors"), std::string("x/../../1.safetensors"),
        test::ScratchPath("1.safetensors")}) {
    EXPECT_THAT(Contents(Index(absl::StrCat(R"("b":")", path, "\""))),
                HasSubstr("within the folder"));
  }
}

TEST_F(SafetensorsTest, SixBitFloatsArePackedAndSliced) {
  const std::string file = Save(
                               "f6e2m3fn[3,4] {{-5, 0.125, -6, 0.375}, {1, 2, "
                               "3, 4}, {5, 6, 7, 7.5}}")
                               .value();
  EXPECT_EQ(test::ToHex(file.substr(file.size() - 9, 3)), "7ac00f");
  EXPECT_EQ(Open(file)
                .value()
                .entries[0]
                .Read(*TensorSlice::Parse("1,2:1,2"))
                .value(),
            test::LiteralOf("f6e2m3fn[2,2] {{2, 3}, {6, 7}}"));
}

}  // namespace
}  // namespace xla
