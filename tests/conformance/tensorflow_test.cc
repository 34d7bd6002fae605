// Every row of tests/data/tensorflow, which TensorFlow 2.19.1 recorded.

#include <map>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/conformance/tensor_rows.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/tensor_slice.pb.h"
#include "xla/tensor_slice_util.h"
#include "xla/tensorflow/checkpoint_writer.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/bundle_names.h"
#include "xla/tensorflow/internal/sorted_table.h"
#include "xla/tensorflow/tensor_proto.h"

namespace xla {
namespace {

using test::FromHex;
using test::Row;
using test::TextOf;
using test::ToHex;

constexpr char kSlices[] = "tensorflow/slices.jsonl";
constexpr char kTensors[] = "tensorflow/expected.jsonl";

std::string PathOf(const std::string& file) {
  return test::DataPath("tensorflow/" + file);
}

TensorSlice SliceOf(const Row& row, const char* key) {
  return TensorSlice::Parse(TextOf(row, key)).value();
}

void ExpectSlice(const absl::StatusOr<TensorSlice>& slice, const Row& row) {
  ASSERT_EQ(slice.ok(), !row.contains("error")) << slice.status();
  if (!slice.ok()) return;
  EXPECT_EQ(slice->ToString(), TextOf(row, "spec"));
  EXPECT_EQ(ToHex(slice->ToProto().SerializeAsString()),
            TextOf(row, "proto_hex"));
  EXPECT_EQ(slice->IsFull(), row.at("is_full").get<bool>());
}

TEST(TensorFlowSlicesTest, Parse) {
  test::ForEachRow(kSlices, "parse", [](const Row& row) {
    ExpectSlice(TensorSlice::Parse(TextOf(row, "input")), row);
  });
}

TEST(TensorFlowSlicesTest, FromProto) {
  test::ForEachRow(kSlices, "from_proto", [](const Row& row) {
    TensorSliceProto proto;
    ASSERT_TRUE(proto.ParseFromString(FromHex(TextOf(row, "input_hex"))));
    ExpectSlice(TensorSlice::FromProto(proto), row);
  });
}

TEST(TensorFlowSlicesTest, Intersect) {
  test::ForEachRow(kSlices, "intersect", [](const Row& row) {
    const auto common = SliceOf(row, "a").Intersect(SliceOf(row, "b"));
    EXPECT_EQ(common ? Row(common->ToString()) : Row(), row.at("result"));
  });
}

TEST(TensorFlowSlicesTest, Cover) {
  test::ForEachRow(kSlices, "cover", [](const Row& row) {
    EXPECT_EQ(SliceOf(row, "a").Cover(SliceOf(row, "b")),
              SliceOf(row, "result"));
  });
}

TEST(TensorFlowSlicesTest, Relative) {
  test::ForEachRow(kSlices, "relative", [](const Row& row) {
    EXPECT_EQ(SliceOf(row, "base").ComputeRelative(SliceOf(row, "sub")),
              SliceOf(row, "result"));
  });
}

TEST(TensorFlowSlicesTest, SliceShape) {
  test::ForEachRow(kSlices, "slice_shape", [](const Row& row) {
    const auto shape_at = [&](const char* key) {
      return ShapeUtil::MakeShape(F32, row.at(key).get<std::vector<int64_t>>());
    };
    const auto shape = SliceOf(row, "spec").SliceShape(shape_at("dims"));
    ASSERT_EQ(shape.ok(), !row.contains("error"));
    EXPECT_TRUE(!shape.ok() || *shape == shape_at("result"));
  });
}

TEST(TensorFlowSlicesTest, SliceKey) {
  test::ForEachRow(kSlices, "slice_key", [](const Row& row) {
    EXPECT_EQ(ToHex(internal::SliceKey(FromHex(TextOf(row, "name_hex")),
                                       SliceOf(row, "spec"))),
              TextOf(row, "key_hex"));
  });
}

TEST(TensorFlowProtosTest, ReadAsBinaryAndAsText) {
  io::ReadOptions options;
  options.format = "tensor_proto";
  test::ForEachRow(kTensors, "tensor_proto", [&](const Row& row) {
    const std::string path = PathOf(row.at("file"));
    int warnings = 0;
    options.on_warning = [&](const std::string&) { ++warnings; };
    test::ExpectTensor(io::Load(path, options), row, path);
    EXPECT_TRUE(warnings == 0 || TextOf(row, "encoding") == "hand");
    if (!row.contains("text")) return;
    const std::string text = test::WriteScratch("t.pbtxt", TextOf(row, "text"));
    test::ExpectTensor(io::Load(text, options), row, text);
  });
}

TEST(TensorFlowProtosTest, WriteTheSameBytesInBothEncodings) {
  test::ForEachRow(kTensors, "tensor_proto", [](const Row& row) {
    const std::string encoding = TextOf(row, "encoding");
    // A literal keeps neither strings nor the spare bits of an s4.
    if ((encoding != "content" && encoding != "field") ||
        !row.contains("hex") ||
        absl::StrContains(TextOf(row, "file"), "sign_extended")) {
      return;
    }
    TF_ASSERT_OK_AND_ASSIGN(
        const tf::TensorProto proto,
        tf::ToTensorProto(test::TensorOf(row),
                          encoding == "content"
                              ? tf::TensorEncoding::kContent
                              : tf::TensorEncoding::kTypedField));
    EXPECT_EQ(ToHex(proto.SerializeAsString()),
              ToHex(test::ReadFile(PathOf(row.at("file")))));
  });
}

std::string LocationOf(const Row& row) {
  return absl::StrCat(PathOf(row.at("file")), ":", TextOf(row, "name"));
}

internal::SortedTable IndexOf(const std::string& prefix) {
  return internal::ReadSortedTable(
             internal::InputFile::Open(internal::IndexPath(prefix)).value(),
             1 << 20)
      .value();
}

TEST(TensorFlowCheckpointsTest, WholeVariables) {
  test::ForEachRow(kTensors, "checkpoint_tensor", [](const Row& row) {
    test::ExpectTensor(io::Load(LocationOf(row)), row, PathOf(row.at("file")));
  });
}

TEST(TensorFlowCheckpointsTest, Slices) {
  test::ForEachRow(kTensors, "checkpoint_slice", [](const Row& row) {
    TF_ASSERT_OK_AND_ASSIGN(const io::Entry entry,
                            io::OpenEntry(LocationOf(row)));
    test::ExpectTensor(entry.Read(SliceOf(row, "spec")), row, "slice");
  });
}

TEST(TensorFlowCheckpointsTest, IndexesAreReadAndRebuiltByteForByte) {
  test::ForEachRow(kTensors, "checkpoint_index", [](const Row& row) {
    const std::string prefix = PathOf(row.at("file"));
    const internal::SortedTable table = IndexOf(prefix);
    Row entries = Row::array();
    for (const auto& [key, value] : table) {
      entries.push_back(Row::array({ToHex(key), ToHex(value)}));
    }
    EXPECT_EQ(entries, row.at("entries"));

    // These two were made with small blocks.
    if (absl::EndsWith(prefix, "blocks") || absl::EndsWith(prefix, "snappy")) {
      return;
    }
    const std::string copy = test::ScratchPath("copy.index");
    TF_ASSERT_OK_AND_ASSIGN(auto file, internal::OutputFile::Create(copy));
    TF_ASSERT_OK(internal::WriteSortedTable(table, file));
    TF_ASSERT_OK(file.Commit());
    EXPECT_EQ(ToHex(test::ReadFile(copy)),
              ToHex(test::ReadFile(prefix + ".index")));
  });
}

// Adds the stored tensors of a checkpoint to `writer`, in their order on disk.
void AddAsStored(const std::string& prefix, tf::CheckpointWriter& writer) {
  const internal::SortedTable table = IndexOf(prefix);
  const auto entry_at = [&](const std::string& key) {
    internal::BundleEntryProto entry;
    CHECK(entry.ParseFromString(table.at(key)));
    return entry;
  };
  const io::Archive archive = io::Open(prefix).value();
  std::map<std::pair<int, int64_t>, std::pair<io::Entry, TensorSlice>> stored;
  for (const io::Entry& variable : archive.entries) {
    const internal::BundleEntryProto entry = entry_at(variable.name());
    if (entry.slices().empty()) {
      stored.insert({{entry.shard_id(), entry.offset()},
                     {variable, TensorSlice(entry.shape().dim_size())}});
    }
    for (const TensorSliceProto& proto : entry.slices()) {
      const TensorSlice slice = TensorSlice::FromProto(proto).value();
      const auto part = entry_at(internal::SliceKey(variable.name(), slice));
      stored.insert({{part.shard_id(), part.offset()}, {variable, slice}});
    }
  }
  for (const auto& [place, what] : stored) {
    const auto& [variable, slice] = what;
    TF_ASSERT_OK(writer.AddSlice(variable.name(), *variable.shape(), slice,
                                 variable.Read(slice).value(), place.first));
  }
}

TEST(TensorFlowCheckpointsTest, WriterGivesTheSameFiles) {
  const std::map<std::string, tf::CheckpointOptions> cases = {
      {"basic", {}},
      {"aligned64", {.alignment = 64}},
      {"sharded", {.num_shards = 2}}};
  for (const auto& [name, options] : cases) {
    SCOPED_TRACE(name);
    const std::string theirs = PathOf("ckpt/" + name);
    const std::string ours = test::ScratchPath(name);
    TF_ASSERT_OK_AND_ASSIGN(auto writer,
                            tf::CheckpointWriter::Create(ours, options));
    AddAsStored(theirs, writer);
    TF_ASSERT_OK(writer.Commit());
    std::vector<std::string> suffixes = {".index"};
    for (int shard = 0; shard < options.num_shards; ++shard) {
      suffixes.push_back(internal::ShardPath("", shard, options.num_shards));
    }
    for (const std::string& suffix : suffixes) {
      EXPECT_EQ(ToHex(test::ReadFile(ours + suffix)),
                ToHex(test::ReadFile(theirs + suffix)));
    }
  }
}

}  // namespace
}  // namespace xla
