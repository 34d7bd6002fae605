// NumPy, safetensors, tk and JAX: the files that they wrote, and their
// verdicts.

#include "tests/support/formats.h"

#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/support/json_lines.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace xla {
namespace {

using nlohmann::json;
using test::FailsWith;
using testing::HasSubstr;

std::string Text(const json& value) { return value.get<std::string>(); }

std::string PathOf(const std::string& folder, const json& row) {
  return test::DataPath(folder + "/" + Text(row["file"]));
}

// Checks a row's `type`, `dims` and `hex`.
void ExpectArray(const absl::StatusOr<Literal>& array, const json& row) {
  ASSERT_THAT(array.status(), test::IsOk());
  EXPECT_EQ(array->shape().ToString(), Text(row["type"]) + row["dims"].dump());
  EXPECT_EQ(test::RowMajorHex(*array), Text(row["hex"]));
}

std::string Rewritten(const std::string& path,
                      const io::ReadOptions& options = {}) {
  const io::Archive archive = io::Open(path, options).value();
  std::string copy = test::ScratchPath("copy");
  TF_CHECK_OK(io::Save(archive, copy, {.format = archive.format}));
  return copy;
}

TEST(NumPyTest, EveryRowHolds) {
  for (const json& row : test::ReadJsonLines("numpy/expected.jsonl")) {
    const std::string path = PathOf("numpy", row);
    const std::string location =
        row.contains("name") ? path + ":" + Text(row["name"]) : path;
    SCOPED_TRACE(location);
    std::vector<std::string> warnings;
    io::ReadOptions options;
    options.on_warning = [&](const std::string& text) {
      warnings.push_back(text);
    };
    if (row["kind"] == "npy_opaque") {
      EXPECT_THAT(io::Load(location), FailsWith(HasSubstr("name their type")));
      options.as =
          primitive_util::StringToPrimitiveType(Text(row["type"])).value();
    }
    if (row.contains("hex")) {
      ExpectArray(io::Load(location, options), row);
    } else {
      EXPECT_THAT(io::Load(location, options), FailsWith(HasSubstr(path)));
    }
    EXPECT_EQ(!warnings.empty(), row["file"] == "hand_trailing_bytes.npy");
  }
}

TEST(NumPyTest, WritesTheBytesThatNumPyWrote) {
  int files = 0;
  for (const json& row : test::ReadJsonLines("numpy/expected.jsonl")) {
    if (row["kind"] != "npy" || row["written_by"] != "numpy" ||
        row.value("version", 0) != 1 ||
        absl::StrContains(Text(row["header"]), "'>")) {
      continue;
    }
    const std::string path = PathOf("numpy", row);
    EXPECT_EQ(test::ReadFile(Rewritten(path)), test::ReadFile(path)) << path;
    ++files;
  }
  EXPECT_EQ(files, 20);
}

void ExpectSafetensorsFile(const std::string& path, const json& row) {
  const absl::StatusOr<io::Archive> archive = io::Open(path);
  if (row.contains("error")) {
    EXPECT_THAT(archive.status(), FailsWith(HasSubstr(path)));
    return;
  }
  ASSERT_THAT(archive.status(), test::IsOk());
  EXPECT_EQ(json(test::NamesIn(*archive)), row["names"]);
  EXPECT_EQ(archive->metadata.empty() ? json() : json(archive->metadata),
            row["metadata"]);
  if (row["written_by"] == "safetensors") {
    EXPECT_EQ(test::ReadFile(Rewritten(path)), test::ReadFile(path));
  }
}

TEST(SafetensorsTest, EveryRowHolds) {
  for (json row : test::ReadJsonLines("safetensors/expected.jsonl")) {
    const std::string path = PathOf("safetensors", row);
    SCOPED_TRACE(row.dump());
    if (row["kind"] == "file") {
      ExpectSafetensorsFile(path, row);
      continue;
    }
    const absl::StatusOr<Literal> array =
        io::Open(path).value().Find(Text(row["name"])).value().Read();
    if (row.contains("packed_hex")) {
      // As one little-endian number, of which each element takes the next bits.
      const int bits = row["dtype"] == "F4" ? 4 : 6;
      const std::string packed = test::FromHex(Text(row["packed_hex"]));
      std::string elements(packed.size() * 8 / bits, '\0');
      for (size_t i = 0; i < packed.size() * 8; ++i) {
        elements[i / bits] |= (packed[i / 8] >> i % 8 & 1) << i % bits;
      }
      row["hex"] = test::ToHex(elements);
    }
    ExpectArray(array, row);
  }
}

json Field(const io::Metadata& metadata, const std::string& key) {
  return metadata.count(key) != 0 ? json(metadata.at(key)) : json();
}

void ExpectTkTensor(const io::Entry& entry, const json& row) {
  EXPECT_EQ(entry.name(), row["name"].is_null() ? "" : Text(row["name"]));
  EXPECT_EQ(Field(entry.metadata(), "info"), row["info"]);
  EXPECT_EQ(entry.metadata().at("shape"), row["shape"].dump());
  EXPECT_EQ(entry.metadata().at("size"), row["size"].dump());
  ExpectArray(entry.Read(), row);
}

void ExpectTkFile(const io::Archive& archive, const json& row) {
  json tensors = json::array({row});
  if (row.contains("tensors")) {
    EXPECT_EQ(Field(archive.metadata, "name"), row["name"]);
    EXPECT_EQ(Field(archive.metadata, "info"), row["info"]);
    tensors = row["tensors"];
  }
  ASSERT_EQ(archive.entries.size(), tensors.size());
  for (size_t i = 0; i < tensors.size(); ++i) {
    ExpectTkTensor(archive.entries[i], tensors[i]);
  }
}

TEST(TkTest, EveryRowHoldsAlsoAfterRewriting) {
  for (const json& row : test::ReadJsonLines("tk/expected.jsonl")) {
    const std::string path = PathOf("tk", row);
    SCOPED_TRACE(path);
    io::ReadOptions options;
    options.format = row["kind"] == "tensor" ? "tk" : "tk_map";
    if (row.contains("error")) {
      EXPECT_THAT(io::Open(path, options).status(), FailsWith(HasSubstr(path)));
    } else {
      ExpectTkFile(io::Open(path, options).value(), row);
      ExpectTkFile(io::Open(Rewritten(path, options), options).value(), row);
    }
  }
}

// The row's `bits`, which are written with the highest digit first.
std::string LittleEndianHex(const json& bits) {
  std::string bytes;
  for (const json& element : bits) {
    const std::string big_endian = test::FromHex(Text(element));
    bytes.append(big_endian.rbegin(), big_endian.rend());
  }
  return test::ToHex(bytes);
}

// Compares with the row's `values`, without the parser under test.
void ExpectValues(const Literal& array, const json& values) {
  ASSERT_EQ(array.element_count(), static_cast<int64_t>(values.size()));
  auto next = values.begin();
  array.EachCellAsString([&](absl::Span<const int64_t> index,
                             const std::string& shown) {
    const std::string expected = Text(*next++);
    if (expected[0] != '(') {
      EXPECT_EQ(shown, expected);
      return;
    }
    const complex128 actual = *array.GetAsComplex128(index);
    char* comma = nullptr;
    const double real = std::strtod(expected.c_str() + 1, &comma);
    EXPECT_EQ(absl::StrFormat("%a %a", actual.real(), actual.imag()),
              absl::StrFormat("%a %a", real, std::strtod(comma + 1, nullptr)));
  });
}

TEST(JaxTest, EveryConstantHolds) {
  for (const json& row : test::ReadJsonLines("jax/constants.jsonl")) {
    SCOPED_TRACE(row.dump());
    const absl::StatusOr<Literal> constant = io::Load(test::WriteScratch(
        "module.txt",
        absl::StrCat("HloModule m\nENTRY e {\n  ROOT %c = ", Text(row["shape"]),
                     " constant(", Text(row["text"]), ")\n}\n")));
    if (row["values"].is_null()) {
      EXPECT_THAT(constant, FailsWith(HasSubstr("--xla_dump_large_constants")));
      continue;
    }
    ASSERT_THAT(constant.status(), test::IsOk());
    EXPECT_TRUE(Shape::Equal().MinorToMajorOnlyInLayout()(
        constant->shape(), ParseShape(Text(row["shape"])).value()));
    if (row.contains("bits")) {
      EXPECT_EQ(test::RowMajorHex(*constant), LittleEndianHex(row["bits"]));
    } else {
      ExpectValues(*constant, row["values"]);
    }
  }
}

TEST(JaxTest, SnapshotHoldsTheArgumentsAndTheResult) {
  const std::string path = test::DataPath("jax/mixed_types.snapshot.pb");
  EXPECT_EQ(io::Open(path).value().entries.size(), 10U);
  for (const auto& [name, text] :
       std::vector<std::pair<std::string, std::string>>{
           {"argument0", "f32[2,3]{0,1} {{1, 2, 3}, {4, 5, 6}}"},
           {"argument1", "bf16[3] {1.5, -2, 0.30078125}"},
           {"argument2", "f8e4m3fn[3] {448, -0.5, 0.015625}"},
           {"argument3", "s4[5] {-8, -1, 0, 3, 7}"},
           {"argument4", "pred[3] {1, 0, 1}"},
           {"argument5", "s64[] -5000000000"},
           {"argument6", "c64[2] {(1, 2), (-0, -0.5)}"},
           {"argument7", "u16[2] {0, 65535}"},
           {"argument8", "s32[2] {-7, 2147483647}"},
           {"result",
            "(f32[2,3]{0,1} {{0.5, 1, 1.5}, {2, 2.5, 3}},"
            " bf16[3] {3, -4, 0.6015625}, f8e4m3fn[3] {-448, 0.5, -0.015625},"
            " s4[5] {-4, -1, 0, 1, 3}, pred[3] {0, 1, 0}, s64[] -4999999999,"
            " c64[2] {(-3, 4), (-0.25, 0)}, u16[2] {0, 32767},"
            " s32[2] {-8, 2147483646}, f16[3] {1.5, -2, 0.30078125})"},
           {"result{2}", "f8e4m3fn[3] {-448, 0.5, -0.015625}"},
       }) {
    const Literal value = io::Load(absl::StrCat(path, ":", name)).value();
    EXPECT_EQ(value, test::LiteralOf(text));
    EXPECT_EQ(value.shape(), test::LiteralOf(text).shape()) << name;
  }
}

}  // namespace
}  // namespace xla
