// What the generated tests of the examples need: ways to run one, and the names
// that an example leaves to its reader.

#ifndef TESTS_DOCS_SURROUNDINGS_H_
#define TESTS_DOCS_SURROUNDINGS_H_

#include <cstdint>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xla/diff/diff.h"
#include "xla/dlpack/dlpack.h"
#include "xla/hlo/parser/literal_parser.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"
#include "xla/tensorflow/tensor_proto.h"
#include "xla/tsl/platform/env.h"

// An example shows a call, and need not use what it gives.
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-result"
#pragma GCC diagnostic ignored "-Wunused-value"
#pragma GCC diagnostic ignored "-Wunused-variable"

// The reader's own code under test. stage.py gives it rows of equal values.
inline xla::Literal Softmax(const xla::Literal& rows) {
  const float share = 1.0F / rows.shape().dimensions(1);
  return xla::LiteralUtil::CreateFull(rows.shape().dimensions(), share);
}

// PyTorch's side of DLPack.
namespace at {
using Tensor = DLManagedTensor*;
inline Tensor fromDLPack(DLManagedTensor* tensor) { return tensor; }
inline DLManagedTensor* toDLPack(Tensor tensor) { return tensor; }
}  // namespace at

namespace xla::docs {

// The ways in which a comment may give `value`.
template <typename T>
std::vector<std::string> Spellings(const T& value) {
  std::ostringstream text;
  text << std::boolalpha << value;
  return {text.str()};
}
inline std::vector<std::string> Spellings(PrimitiveType type) {
  return {std::string(PrimitiveType_Name(type))};
}
inline std::vector<std::string> Spellings(const Shape& shape) {
  return {shape.ToString(), shape.ToString(/*print_layout=*/true)};
}
template <typename T>
std::vector<std::string> Spellings(const absl::StatusOr<T>& value) {
  return value.ok() ? Spellings(*value) : Spellings(value.status());
}

using Example = absl::FunctionRef<absl::Status()>;

// A page does not show the spaces and line ends that close a line or a text.
inline std::string Trimmed(const std::string& text) {
  std::istringstream lines(text);
  std::string trimmed;
  for (std::string line; std::getline(lines, line);) {
    trimmed += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return trimmed.substr(0, trimmed.find_last_not_of('\n') + 1);
}

inline void ExpectSuccess(Example example, std::optional<std::string> output) {
  std::ostringstream printed;
  std::streambuf* const terminal = std::cout.rdbuf(printed.rdbuf());
  EXPECT_EQ(example(), absl::OkStatus());
  std::cout.rdbuf(terminal);
  if (output) {
    EXPECT_EQ(Trimmed(printed.str()), Trimmed(*output));
  }
}

inline void ExpectError(Example example) { EXPECT_FALSE(example().ok()); }

inline void ExpectAbort(Example example, const std::string& message) {
  EXPECT_DEATH(example().IgnoreError(), ::testing::HasSubstr(message));
}

// NOLINTBEGIN(misc-unused-using-decls)
using primitive_util::ArrayTypeSwitch;
using primitive_util::NativeToPrimitiveType;
using primitive_util::NativeTypeOf;
using ::testing::HasSubstr;
// NOLINTEND(misc-unused-using-decls)

// The variables that the examples in headers use without declaring them. The
// files are those of stage.py.
class HeaderTest : public ::testing::Test {
 protected:
  HeaderTest() {
    TF_CHECK_OK(tsl::Env::Default()->NewRandomAccessFile(path, &file));
  }

  static double Train() { return 0.5; }

  const int i = 0;
  const int rank = 65;
  const int64_t steps = 2;
  const Shape shape = ShapeUtil::MakeShape(F32, {2});
  const Shape batch_shape = ShapeUtil::MakeShape(U8, {1});

  Literal literal = io::Load("model.npz:weights").value();
  const Literal weights = literal.Clone();
  const Literal matrix = literal.Clone();
  const Literal table = literal.Clone();
  const Literal bias = io::Load("model.npz:bias").value();
  const Literal expected = LiteralUtil::CreateR1<int32_t>({1, 2, 3});
  const Literal actual = expected.Clone();
  const Literal result = expected.Clone();
  const Literal vertices =
      ParseLiteral("f32[3,3] {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}").value();
  const Literal faces = ParseLiteral("s32[1,3] {{0, 1, 2}}").value();
  const Literal colors = LiteralUtil::CreateFull<uint8_t>({3, 3}, 255);

  const std::string path = "bias.txt";
  const std::string bytes = tf::ToTensorProto(bias)->SerializeAsString();
  const io::Archive model = io::Open("model.npz").value();
  const diff::Report report = diff::Compare(expected, bias).value();
  std::unique_ptr<tsl::RandomAccessFile> file;
};

}  // namespace xla::docs

#endif  // TESTS_DOCS_SURROUNDINGS_H_
