#include <string>

#include "absl/strings/str_cat.h"
#include "tests/support/formats.h"
#include "xla/io/internal/containers/proto_wire.h"

namespace xla {
namespace {

using testing::HasSubstr;

class HloProtoTest : public test::FormatTest {
 protected:
  HloProtoTest() : FormatTest("hlo_proto") {}

  std::string Instructions(const std::string& file) {
    return Open(file)->extras[0].StoredBytes().value();
  }
};

std::string Field(int number, const std::string& payload) {
  std::string header;
  internal::AppendBytesHeader(number, payload.size(), header);
  return header + payload;
}

// A computation of one instruction, which is named k.
std::string Computation(const std::string& name, absl::string_view literal,
                        const std::string& opcode = "constant") {
  const LiteralProto proto = test::LiteralOf(literal).ToProto();
  return Field(3, Field(1, name) +
                      Field(2, Field(1, "k") + Field(2, opcode) +
                                   Field(3, proto.shape().SerializeAsString()) +
                                   Field(8, proto.SerializeAsString())));
}

std::string TextModule(absl::string_view values,
                       absl::string_view opcode = "constant") {
  return absl::StrCat(
      "# A title.\nname: 'm'\ncomputations {\n instructions: < name: \"k\"\n"
      "literal { shape { element_type: S32 layout {} }\n",
      values, " } operand_ids: [1, 2], opcode: \"", opcode, "\" > }");
}

TEST_F(HloProtoTest, ConstantsAreEntriesWithOrWithoutTheOuterMessage) {
  const std::string module = Computation("f", "(s4[<=3](1) {1}, f32[] 2)") +
                             Computation("g", "u8[1,2]{0,1} {{3, 4}}") +
                             Computation("h", "u8[] 5", "custom-call");
  const std::string constants =
      "f/k=( s4[<=3](1) {1}, f32[] 2 ); g/k=u8[1,2] { { 3, 4 } }";
  EXPECT_EQ(Contents(module), constants);
  EXPECT_EQ(Contents(Field(1, module)), constants);
  EXPECT_EQ(Instructions(module), Instructions(Field(1, module)));
}

TEST_F(HloProtoTest, InstructionsAreAllButTheConstantsValues) {
  EXPECT_EQ(Instructions(Computation("f", "s32[] 1")),
            Instructions(Computation("f", "s32[] -1")));
  EXPECT_NE(Instructions(Computation("f", "s32[] 1", "custom-call")),
            Instructions(Computation("f", "s32[] 2", "custom-call")));
  EXPECT_EQ(Instructions(TextModule("s32s: 1")),
            Instructions(TextModule("s32s: 2")));
  EXPECT_NE(Instructions(TextModule("s32s: 1", "custom-call")),
            Instructions(TextModule("s32s: 2", "custom-call")));
}

TEST_F(HloProtoTest, TextIsReadAndItsErrorsHaveTheirLine) {
  EXPECT_EQ(Contents(TextModule("s32s: 7")), "k=s32[] 7");
  EXPECT_EQ(Contents("hlo_module {" + TextModule("s32s: 7") + "}"),
            "k=s32[] 7");
  EXPECT_THAT(Contents(TextModule("s33s: 7")), HasSubstr("input:6:"));
  EXPECT_THAT(Contents(TextModule("s32s: 7") + "\nid 3"),
              HasSubstr("input:7:"));
}

TEST_F(HloProtoTest, ConstantWithoutALiteralIsDamaged) {
  EXPECT_THAT(
      Contents(Field(3, Field(2, Field(1, "k") + Field(2, "constant")))),
      HasSubstr("input:k: the module has no literal"));
}

TEST_F(HloProtoTest, WithstandsCutsAndDamage) {
  for (const std::string& file :
       {Field(1, Computation("f", "s8[2] {1, 2}")), TextModule("s32s: 7")}) {
    ExpectEveryCutIsRefused(file);
    ExpectDamageIsSurvived(file);
  }
}

}  // namespace
}  // namespace xla
