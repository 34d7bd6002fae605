// Every row of tests/data/tensorboard, which PyTorch 2.10, TensorBoard 2.20 and
// TensorFlow 2.19 wrote.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gtest/gtest.h"
#include "tests/conformance/tensor_rows.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/tensorboard/event_file.h"
#include "xla/tensorboard/internal/event_records.h"
#include "xla/tensorboard/mesh.h"
#include "xla/tensorflow/internal/crc32c.h"

namespace xla::tensorboard {
namespace {

using test::Row;
using test::TextOf;
using test::ToHex;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;

constexpr char kRows[] = "tensorboard/expected.jsonl";
constexpr char kPyTorchLog[] =
    "logs/pytorch/events.out.tfevents.1700000001.example.1.0";

std::string PathOf(const std::string& file) {
  return test::DataPath("tensorboard/" + file);
}

// The three files of the Summary in `file`: binary, Python's text and C++'s.
std::vector<std::string> FormsOf(const std::string& file) {
  const std::string stem(absl::StripSuffix(PathOf(file), ".pb"));
  return {stem + ".pb", stem + ".pbtxt", stem + ".cpp.pbtxt"};
}

std::vector<Event> EventsOf(const std::string& file,
                            absl::Status* status = nullptr) {
  std::vector<Event> events;
  const absl::Status result = ForEachEvent(
      PathOf(file), [&](const Event& event) { events.push_back(event); });
  if (status != nullptr) *status = result;
  return events;
}

const Summary::Value& ValueOf(const Summary& summary, const Row& row) {
  for (const Summary::Value& value : summary.value()) {
    if (value.tag() == TextOf(row, "tag")) return value;
  }
  LOG(FATAL) << "no such tag";
}

void ExpectMetadata(const Summary::Value& value, const Row& row) {
  const auto& plugin = value.metadata().plugin_data();
  EXPECT_EQ(plugin.plugin_name(), TextOf(row, "plugin"));
  if (!row.contains("mesh")) return;
  tf::MeshPluginData data;
  ASSERT_TRUE(data.ParseFromString(plugin.content()));
  const Row mesh = {
      {"name", data.name()},
      {"content_type",
       tf::MeshPluginData::ContentType_Name(data.content_type())},
      {"components", data.components()},
      {"json_config", data.json_config()},
      {"shape", std::vector<int>(data.shape().begin(), data.shape().end())}};
  EXPECT_EQ(mesh, row.at("mesh"));
}

void ExpectHistogram(const tf::HistogramProto& actual, const Row& expected) {
  EXPECT_EQ(actual.min(), expected.at("min").get<double>());
  EXPECT_EQ(actual.max(), expected.at("max").get<double>());
  EXPECT_EQ(actual.num(), expected.at("num").get<double>());
  // The order of a sum is the writer's choice.
  EXPECT_DOUBLE_EQ(actual.sum(), expected.at("sum").get<double>());
  EXPECT_DOUBLE_EQ(actual.sum_squares(),
                   expected.at("sum_squares").get<double>());
  EXPECT_THAT(
      actual.bucket(),
      ElementsAreArray(expected.at("bucket").get<std::vector<double>>()));
  EXPECT_THAT(
      actual.bucket_limit(),
      ElementsAreArray(expected.at("bucket_limit").get<std::vector<double>>()));
}

TEST(TensorBoardTest, SummaryValuesReadFromEachForm) {
  io::ReadOptions options;
  options.format = "summary";
  test::ForEachRow(kRows, "summary_value", [&](const Row& row) {
    for (const std::string& path : FormsOf(row.at("file"))) {
      test::ExpectTensor(io::Load(path + ":" + TextOf(row, "tag"), options),
                         row, path);
      ExpectMetadata(ValueOf(LoadSummary(path).value(), row), row);
    }
  });
}

TEST(TensorBoardTest, MeshesAreWrittenByteForByteAndReadBack) {
  std::map<std::string, std::map<std::string, Row>> parts_of_file;
  test::ForEachRow(kRows, "summary_value", [&](const Row& row) {
    parts_of_file[row.at("file")][row.at("mesh").at("content_type")] = row;
  });
  for (const auto& [file, parts] : parts_of_file) {
    SCOPED_TRACE(file);
    const auto part = [&rows = parts](const char* name, PrimitiveType type) {
      std::optional<Literal> array;
      if (rows.count(name) != 0) {
        array = *test::TensorOf(rows.at(name)).Convert(type);
      }
      return array;
    };
    const Row& first = parts.at("VERTEX");
    const Literal vertices = test::TensorOf(first);
    const auto faces = part("FACE", S32);
    const auto colors = part("COLOR", U8);
    const std::string tag = first.at("mesh").at("name");
    const std::string config = first.at("mesh").at("json_config");
    TF_ASSERT_OK_AND_ASSIGN(
        const Summary summary,
        MeshSummary(tag, vertices,
                    {faces, colors, Row::parse(config).dump(),
                     first.at("written_by") == "tensorboard"}));
    const std::vector<std::string> paths = FormsOf(file);
    EXPECT_EQ(ToHex(summary.SerializeAsString()),
              ToHex(test::ReadFile(paths[0])));
    EXPECT_EQ(ToPythonText(summary), test::ReadFile(paths[1]));

    TF_ASSERT_OK_AND_ASSIGN(const std::vector<Mesh> meshes,
                            MeshesFromSummary(LoadSummary(paths[0]).value()));
    ASSERT_EQ(meshes.size(), 1);
    EXPECT_EQ(meshes[0].tag, tag);
    EXPECT_EQ(meshes[0].config, config);
    EXPECT_EQ(meshes[0].vertices, vertices);
    EXPECT_EQ(meshes[0].faces, faces);
    EXPECT_EQ(meshes[0].colors, colors);
  }
}

TEST(TensorBoardTest, EventFilesGiveTheRecordsBeforeAnyDamage) {
  test::ForEachRow(kRows, "event_file", [](const Row& row) {
    absl::Status status;
    const std::vector<Event> events = EventsOf(row.at("file"), &status);
    EXPECT_EQ(events.size(), row.at("records").get<size_t>());
    std::string rewritten;
    for (const Event& event : events) {
      rewritten += *internal::EventRecord(event);
    }
    EXPECT_THAT(test::ReadFile(PathOf(row.at("file"))),
                testing::StartsWith(rewritten));
    if (row.value("damage", "truncated") == "truncated") {
      TF_EXPECT_OK(status);
      return;
    }
    const auto names_offset = test::FailsWith(
        HasSubstr(absl::StrCat("offset ", rewritten.size(), " ")));
    EXPECT_THAT(status, names_offset);
    EXPECT_THAT(io::Open(PathOf(row.at("file"))), names_offset);
  });
}

Event EventOf(const Row& row) {
  Event event = EventsOf(row.at("file")).at(row.at("record"));
  EXPECT_EQ(event.wall_time(), row.at("wall_time").get<double>());
  EXPECT_EQ(event.step(), row.at("step").get<int64_t>());
  return event;
}

TEST(TensorBoardTest, Versions) {
  test::ForEachRow(kRows, "version", [](const Row& row) {
    const Event event = EventOf(row);
    EXPECT_EQ(event.file_version(), TextOf(row, "file_version"));
    EXPECT_EQ(event.source_metadata().writer(), TextOf(row, "writer"));
  });
}

TEST(TensorBoardTest, EventValuesAreEntries) {
  test::ForEachRow(kRows, "event_value", [](const Row& row) {
    const Event event = EventOf(row);
    const Summary::Value& value = ValueOf(event.summary(), row);
    ExpectMetadata(value, row);
    const std::string path = PathOf(row.at("file"));
    const absl::StatusOr<Literal> entry =
        io::Load(absl::StrCat(path, ":", value.tag(), "@", event.step()));
    if (!row.contains("histo")) return test::ExpectTensor(entry, row, path);

    ExpectHistogram(value.histo(), row.at("histo"));
    TF_ASSERT_OK(entry.status());
    const absl::Span<const double> rows = entry->data<double>();
    double count = 0;
    for (size_t i = 2; i < rows.size(); i += 3) count += rows[i];
    EXPECT_EQ(count, value.histo().num());
    EXPECT_EQ(rows.front(), value.histo().min());
    EXPECT_EQ(rows[rows.size() - 2], value.histo().max());
  });
}

TEST(TensorBoardTest, OtherSummariesEqualPyTorchs) {
  std::optional<Literal> weights;
  test::ForEachRow(kRows, "histogram_input",
                   [&](const Row& row) { weights = test::TensorOf(row); });
  int compared = 0;
  test::ForEachRow(kRows, "event_value", [&](const Row& row) {
    if (row.at("file") != kPyTorchLog) return;
    const std::string tag = row.at("tag");
    const std::string theirs = EventOf(row).summary().SerializeAsString();
    if (row.contains("histo")) {
      ExpectHistogram(HistogramSummary(tag, *weights)->value(0).histo(),
                      row.at("histo"));
    } else if (row.at("payload") == "simple_value") {
      EXPECT_EQ(ScalarSummary(tag, test::TensorOf(row).Get<float>({}))
                    ->SerializeAsString(),
                theirs);
    } else if (row.at("plugin") == "text") {
      EXPECT_EQ(
          TextSummary(absl::StripSuffix(tag, "/text_summary"),
                      test::FromHex(row.at("values_hex")[0].get<std::string>()))
              ->SerializeAsString(),
          theirs);
    } else {
      return;
    }
    ++compared;
  });
  EXPECT_GE(compared, 3);
}

TEST(TensorBoardTest, Checksums) {
  test::ForEachRow(kRows, "crc32c", [](const Row& row) {
    const uint32_t crc =
        internal::Crc32c(test::FromHex(TextOf(row, "input_hex")));
    EXPECT_EQ(crc, row.at("crc").get<uint32_t>());
    EXPECT_EQ(internal::MaskCrc(crc), row.at("masked").get<uint32_t>());
  });
}

}  // namespace
}  // namespace xla::tensorboard
