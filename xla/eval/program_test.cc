#include "xla/eval/program.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/hlo/parser/literal_parser.h"

namespace xla::eval {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The result or the error. A traced run is not optimized, and must agree.
std::string Evaluate(absl::string_view text, const char* argument = nullptr,
                     RunOptions options = {}) {
  const absl::StatusOr<Program> program = Program::Parse(text, "m");
  if (!program.ok()) return std::string(program.status().message());
  const Literal value = ParseLiteral(argument ? argument : "()").value();
  const std::vector<const Literal*> arguments(argument ? 1 : 0, &value);
  const auto run = [&] {
    const absl::StatusOr<Literal> result = program->Run(arguments, options);
    return result.ok() ? result->ToStringOneline()
                       : std::string(result.status().message());
  };
  std::string result = run();
  options.on_value = [](auto&&...) { return absl::OkStatus(); };
  EXPECT_EQ(run(), result);
  return result;
}

std::string Entry(absl::string_view instructions) {
  return absl::StrCat("ENTRY e {\n", instructions, "\n}");
}

constexpr char kCountToN[] = R"(HloModule count
below {
  state = (s32[], s32[]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  n = s32[] get-tuple-element(state), index=1
  ROOT lt = pred[] compare(i, n), direction=LT
}
step {
  state = (s32[], s32[]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  n = s32[] get-tuple-element(state), index=1
  one = s32[] constant(1)
  next = s32[] add(i, one)
  ROOT out = (s32[], s32[]) tuple(next, n)
}
ENTRY e {
  n = s32[] parameter(0)
  zero = s32[] constant(0)
  start = (s32[], s32[]) tuple(zero, n)
  ROOT loop = (s32[], s32[]) while(start), condition=below, body=step
})";

TEST(ProgramTest, ReadsTheLongFormOfDumps) {
  EXPECT_EQ(Evaluate(R"(A title, with a " and a {
HloModule m, is_scheduled=true, entry_computation_layout={(f32[2]{0})->f32[2]{0}}

FileLocations
1 {file_name_id=1 line=3}

%fused (p: f32[2]) -> f32[2] {
  %p = f32[2]{0} parameter(0), sharding={devices=[2,1]<=[1,2]T(1,0)}
  ROOT %m = f32[2]{0} multiply(f32[2]{0} %p, /*index=1*/f32[2]{0:T(256)} %p)
}, execution_thread="main"

ENTRY %main (x: f32[2]) -> f32[2] {
  %x = f32[2]{0} parameter(0), metadata={op_name="y = f32[] add(a, \"b\") }"}
  ROOT %f = f32[2]{0} fusion(%x), kind=kLoop, calls=%fused, backend_config={"a":[]}
  %unused = f32[2]{0} negate(%x), control-predecessors={%f}
})",
                     "f32[2] {3, 4}"),
            "f32[2] {9, 16}");
}

TEST(ProgramTest, ReadsTheShortFormsThatPeopleType) {
  EXPECT_EQ(
      Evaluate("f { x = s8[2] constant({1, 2}) y = add(x, x) z = s8[] "
               "constant(0) r = reduce(y, z), dimensions={0}, to_apply={ a "
               "= s8[] parameter(0) b = s8[] parameter(1) c = add(a, b) } }"),
      "s8[] 6");
}

TEST(ProgramTest, ChainRoundsEveryStepToItsOwnType) {
  EXPECT_EQ(
      Evaluate(
          Entry("x = bf16[2] parameter(0)\n one = bf16[2] constant({1, 1})\n"
                "a = add(x, one)\n b = add(a, one)\n c = subtract(b, x)"),
          "bf16[2] {256, 2}"),
      "bf16[2] {0, 2}");
}

TEST(ProgramTest, LoopsRunUpToTheirLimit) {
  RunOptions options;
  options.max_iterations = 5;
  EXPECT_EQ(Evaluate(kCountToN, "s32[] 5", options), "( s32[] 5, s32[] 5 )");
  EXPECT_THAT(
      Evaluate(kCountToN, "s32[] 6", options),
      HasSubstr("m:20: loop: the loops have not ended after 5 iterations"));
}

TEST(ProgramTest, ConditionalPicksABranchAndTheLastForAnyOtherIndex) {
  const std::string branches =
      "a { x = s8[] parameter(0) y = negate(x) }\n"
      "b { t = (s8[], s8[]) parameter(0) y = get-tuple-element(t), index=1 }\n";
  const std::string operands =
      "x = s8[] constant(1) t = (s8[], s8[]) constant((2, 3)) ";
  const std::string by_index =
      branches + Entry(operands +
                       "i = s32[] parameter(0) "
                       "c = conditional(i, x, t), branch_computations={a, b}");
  EXPECT_EQ(Evaluate(by_index, "s32[] 0"), "s8[] -1");
  EXPECT_EQ(Evaluate(by_index, "s32[] -1"), "s8[] 3");
  const std::string by_truth =
      branches +
      Entry(
          operands +
          "p = pred[] parameter(0) "
          "c = conditional(p, x, t), true_computation=a, false_computation=b");
  EXPECT_EQ(Evaluate(by_truth, "pred[] true"), "s8[] -1");
  EXPECT_EQ(Evaluate(by_truth, "pred[] false"), "s8[] 3");
}

TEST(ProgramTest, ComputationThatIsNotElementwiseRunsForEachElement) {
  EXPECT_EQ(
      Evaluate(
          "f { x = s32[] parameter(0) v = s32[3] broadcast(x), dimensions={} "
          "d = s32[] dot(v, v), lhs_contracting_dims={0}, "
          "rhs_contracting_dims={0} }" +
              Entry("x = s32[2] parameter(0) m = map(x), to_apply=f"),
          "s32[2] {1, 2}"),
      "s32[2] {3, 12}");
}

TEST(ProgramTest, ReducerMaySwapItsValues) {
  EXPECT_EQ(
      Evaluate(
          "f { a = s8[] parameter(0) b = s8[] parameter(1) c = s8[] "
          "parameter(2) d = s8[] parameter(3) t = tuple(b, a) }" +
          Entry("x = s8[3] constant({0, 0, 0}) i = s8[] constant(1) j = s8[] "
                "constant(2) r = reduce(x, x, i, j), dimensions={0}, "
                "to_apply=f")),
      "( s8[] 2, s8[] 1 )");
}

TEST(ProgramTest, BitcastFollowsTheDeclaredLayoutsAndNotTheArguments) {
  EXPECT_EQ(
      Evaluate(Entry("x = s8[2,3]{0,1} parameter(0) b = s8[6] bitcast(x)"),
               "s8[2,3] {{1, 2, 3}, {4, 5, 6}}"),
      "s8[6] {1, 4, 2, 5, 3, 6}");
  EXPECT_EQ(
      Evaluate(Entry("x = u8[4] constant({1, 0, 2, 1}) b = u16[2] bitcast(x)")),
      "u16[2] {1, 258}");
}

TEST(ProgramTest, ResultHasItsDeclaredLayoutAndItsTokens) {
  const Literal result =
      Program::Parse(
          Entry("x = s8[2,2] iota(), iota_dimension=1 y = s8[2,2]{0,1} copy(x) "
                "k = token[] after-all() t = tuple(k, y)"))
          ->Run({})
          .value();
  EXPECT_EQ(result.shape().ToString(true), "(token[], s8[2,2]{0,1})");
  EXPECT_THAT(result.data<int8_t>({1}), ElementsAre(0, 0, 1, 1));
}

TEST(ProgramTest, RunChangesNeitherArgumentsNorConstants) {
  const Program program =
      Program::Parse(Entry("x = s32[9] parameter(0) c = s32[9] "
                           "constant({1,1,1,1,1,1,1,1,1}) "
                           "a = negate(x) b = negate(c) t = tuple(a, b)"))
          .value();
  const Literal x = ParseLiteral("s32[9] {1,2,3,4,5,6,7,8,9}").value();
  const Literal first = program.Run({&x}).value();
  EXPECT_EQ(program.Run({&x}).value(), first);
}

TEST(ProgramTest, TraceNamesValuesByTheirCallsAndIterations) {
  std::vector<std::string> seen;
  RunOptions options;
  options.on_value = [&](const std::string& name, const ops::Operand& value) {
    seen.push_back(name + "=" + value.ToLiteral()->GetAsString({}));
    return absl::OkStatus();
  };
  const Literal n = ParseLiteral("s32[] 2").value();
  TF_ASSERT_OK(Program::Parse(kCountToN)->Run({&n}, options).status());
  EXPECT_EQ(seen.front(), "n=2");
  EXPECT_THAT(seen, testing::IsSupersetOf({"loop/0/next=1", "loop/1/next=2",
                                           "loop/2/condition/lt=false"}));
  EXPECT_EQ(seen.back(), "loop/1=2");
}

TEST(ProgramTest, UnsupportedInstructionIsRefusedByNameAndLine) {
  EXPECT_THAT(
      Program::Parse(
          Entry("x = f32[] parameter(0)\n"
                "y = f32[] custom-call(x), custom_call_target=\"Sharding\"")),
      test::StatusIs(
          absl::StatusCode::kUnimplemented,
          "module:3: y: xlit cannot run the instruction \"custom-call\" of "
          "\"Sharding\""));
}

TEST(ProgramTest, MistakesAreFoundBeforeAnyWork) {
  const std::pair<const char*, const char*> cases[] = {
      {"y = f32[3] negate(x)",
       "m:3: y: the shape is given as f32[3], but negate makes f32[2]"},
      {"y = add(x, z)", "m:3: y: no instruction above it is named \"z\""},
      {"y = add(x)", "add: it takes 2 operands, not 1"},
      {"x = negate(x)", "has the same name"},
      {"y = reverse(x), dimension={0}", "the attribute \"dimension\""},
      {"y = reverse(x) dimensions={0}", "expected ',' or the next instruction"},
      {"y = f32[] constant(1) = negate(x)", "expected ',' or the next"},
      {"y = compare(x, x)", "compare needs the attribute direction"},
      {"y = slice(x), slice={[0:3]}", "Slice: [0:3:1] is not a rising range"},
      {"y = call(x), to_apply=f", "there is no computation \"f\""},
      {"y = call(x), to_apply=e", "\"e\" calls itself"},
      {"y = f32[] parameter(2)", "must have the number 1, not 2"},
      {"y = f32[<=2] parameter(1)", "only arrays of static sizes"},
      {"y = f32[64] constant({...})", "--xla_dump_large_constants"},
      {"y = get-tuple-element(x), index=0", "f32[2] has no member 0"},
      {"s = f32[] constant(1) y = add(x, s)", "must have the same sizes"},
      {"ROOT y = negate(x) ROOT z = negate(x)", "has a ROOT already"},
  };
  for (const auto& [line, message] : cases) {
    EXPECT_THAT(
        Evaluate(Entry(absl::StrCat("x = f32[2] parameter(0)\n", line))),
        HasSubstr(message));
  }
  EXPECT_THAT(Evaluate("module @jit_f {\n}"), HasSubstr("m:1: this is MLIR"));
}

TEST(ProgramTest, WrongArgumentsAreNamed) {
  EXPECT_EQ(Evaluate(kCountToN), "m: the program takes 1 argument, not 0");
  EXPECT_EQ(Evaluate(kCountToN, "s8[] 1"),
            "m: argument 0 (n) must be s32[], not s8[]");
}

TEST(ProgramTest, CallsHaveLimits) {
  const auto chain = [](int depth, const char* body) {
    std::string text = "f0 { x = s8[] parameter(0) y = negate(x) }\n";
    for (int i = 1; i <= depth; ++i) {
      absl::StrAppend(
          &text, "f", i, " { x = s8[] parameter(0) ",
          absl::StrReplaceAll(body, {{"F", absl::StrCat("f", i - 1)}}), " }\n");
    }
    return Evaluate(text, "s8[] 1");
  };
  EXPECT_EQ(chain(100, "y = call(x), to_apply=F"), "s8[] -1");
  EXPECT_THAT(chain(101, "y = call(x), to_apply=F"),
              HasSubstr("more than 100 deep"));
  EXPECT_THAT(chain(60, "y = call(x), to_apply=F z = call(y), to_apply=F"),
              HasSubstr("the calls add up to more than"));
}

TEST(ProgramTest, EveryCutOrDamagedTextRunsOrGivesAnError) {
  RunOptions options;
  options.max_iterations = 20;
  const std::string text = kCountToN;
  for (size_t i = 0; i < text.size(); ++i) {
    EXPECT_NE(Evaluate(text.substr(0, i), "s32[] 2", options),
              "( s32[] 2, s32[] 2 )");
    for (const char* other : {"", "{", "}", "(", ",", "=", "\""}) {
      EXPECT_NE(
          Evaluate(std::string(text).replace(i, 1, other), "s32[] 2", options),
          "");
    }
  }
}

}  // namespace
}  // namespace xla::eval
