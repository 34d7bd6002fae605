#include <filesystem>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"
#include "xla/numeric/unaligned.h"
#include "xla/tensor_slice_util.h"
#include "xla/tensorflow/checkpoint_writer.h"
#include "xla/tensorflow/internal/bundle.pb.h"
#include "xla/tensorflow/internal/crc32c.h"
#include "xla/tensorflow/internal/sorted_table.h"

namespace xla::internal {
namespace {

using test::FailsWith;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kFirstFile[] = "model.data-00000-of-00002";
constexpr char kSecondFile[] = "model.data-00001-of-00002";

// "bias" and the top half of "table" lie in one file, the rest in another.
class CheckpointFormatTest : public testing::Test {
 protected:
  void SetUp() override {
    std::iota(table_.data<int32_t>().begin(), table_.data<int32_t>().end(), 0);
    TF_ASSERT_OK_AND_ASSIGN(
        auto writer, tf::CheckpointWriter::Create(prefix_, {.num_shards = 2}));
    TF_ASSERT_OK(writer.Add("bias", bias_));
    TF_ASSERT_OK_AND_ASSIGN(const auto shards, SplitIntoShards(table_, {2, 2}));
    for (int i = 0; i < 4; ++i) {
      TF_ASSERT_OK(writer.AddSlice("table", table_.shape(), shards[i].slice,
                                   shards[i].values, i / 2));
    }
    TF_ASSERT_OK(writer.Commit());
  }

  absl::StatusOr<Literal> ReadTable(absl::string_view spec) {
    TF_ASSIGN_OR_RETURN(const auto entry, io::OpenEntry(prefix_ + ":table"));
    return entry.Read(*TensorSlice::Parse(spec));
  }

  // Changes one row of the index, and keeps the checksums right.
  template <typename Proto>
  void EditRow(const std::string& key,
               const std::function<void(Proto&)>& edit) {
    SortedTable rows = *ReadSortedTable(*InputFile::Open(index_), 1 << 20);
    Proto proto;
    ASSERT_TRUE(proto.ParseFromString(rows.at(key)));
    edit(proto);
    rows[key] = proto.SerializeAsString();
    TF_ASSERT_OK_AND_ASSIGN(OutputFile file, OutputFile::Create(index_));
    TF_ASSERT_OK(WriteSortedTable(rows, file));
    TF_ASSERT_OK(file.Commit());
  }

  void ExpectOnlyBiasFails(const std::function<void(BundleEntryProto&)>& edit,
                           const std::string& cause) {
    const std::string intact = test::ReadFile(index_);
    EditRow("bias", edit);
    EXPECT_THAT(
        io::Load(prefix_ + ":bias"),
        FailsWith(AllOf(StartsWith(index_ + ":bias: "), HasSubstr(cause))));
    EXPECT_EQ(io::Load(prefix_ + ":table").value(), table_);
    test::WriteScratch("model.index", intact);
  }

  const std::string prefix_ = test::ScratchPath("model");
  const std::string index_ = prefix_ + ".index";
  const Literal bias_ = LiteralUtil::CreateR1<float>({1, 2});
  Literal table_{ShapeUtil::MakeShape(S32, {4, 4})};
};

TEST_F(CheckpointFormatTest, AnyOfItsFilesOpensIt) {
  for (const std::string& path :
       {prefix_, index_, test::ScratchPath(kSecondFile)}) {
    EXPECT_EQ(io::Load(path + ":bias").value(), bias_) << path;
  }
}

TEST_F(CheckpointFormatTest, SliceMayCrossEveryStoredSlice) {
  EXPECT_EQ(ReadTable("1,2:1,2").value(),
            LiteralUtil::CreateR2<int32_t>({{5, 6}, {9, 10}}));
}

TEST_F(CheckpointFormatTest, MissingFileSpoilsOnlyWhatLiesInIt) {
  std::filesystem::remove(test::ScratchPath(kSecondFile));
  EXPECT_THAT(ReadTable("-:-"), FailsWith(HasSubstr(kSecondFile)));
  EXPECT_EQ(ReadTable("0,2:-").value(), table_.Slice({0, 0}, {2, 4}));
}

TEST_F(CheckpointFormatTest, ChecksumIsVerifiedForPartOfAStoredSlice) {
  std::string data = test::ReadFile(test::ScratchPath(kSecondFile));
  data.back() ^= 1;
  test::WriteScratch(kSecondFile, data);
  EXPECT_THAT(ReadTable("2,1:2,1"), FailsWith(HasSubstr("checksum")));
  EXPECT_THAT(ReadTable("-:0,2"), test::IsOk());
}

TEST_F(CheckpointFormatTest, DataFileCutAtAnyOffsetIsAnError) {
  const std::string data = test::ReadFile(test::ScratchPath(kFirstFile));
  for (size_t size = 0; size < data.size(); ++size) {
    test::WriteScratch(kFirstFile, data.substr(0, size));
    EXPECT_THAT(ReadTable("-:-"), FailsWith(HasSubstr("has only"))) << size;
  }
}

TEST_F(CheckpointFormatTest, IndexCutAtAnyOffsetIsAnError) {
  const std::string index = test::ReadFile(index_);
  for (size_t size = 0; size < index.size(); ++size) {
    test::WriteScratch("model.index", index.substr(0, size));
    EXPECT_THAT(io::Open(prefix_), FailsWith(StartsWith(index_))) << size;
  }
}

TEST_F(CheckpointFormatTest, NoChangedByteOfTheIndexChangesAValue) {
  const std::string index = test::ReadFile(index_);
  for (size_t at = 0; at < index.size(); ++at) {
    std::string changed = index;
    changed[at] = static_cast<char>(~changed[at]);
    test::WriteScratch("model.index", changed);
    const absl::StatusOr<Literal> table = ReadTable("-:-");
    EXPECT_TRUE(!table.ok() || *table == table_) << at;
  }
}

TEST_F(CheckpointFormatTest, FooterThatClaimsAHugeBlockIsRefused) {
  std::string index = test::ReadFile(index_);
  const std::string handles = test::FromHex("000000fbffffffffffffffff01");
  index.replace(index.size() - 48, handles.size(), handles);
  test::WriteScratch("model.index", index);
  EXPECT_THAT(io::Open(prefix_), FailsWith(HasSubstr("outside the file")));
}

TEST_F(CheckpointFormatTest, EntryThatLiesIsAnErrorForItAlone) {
  ExpectOnlyBiasFails([](auto& e) { e.set_offset(-1); }, "offset -1");
  ExpectOnlyBiasFails([](auto& e) { e.set_offset(INT64_MAX); }, "has only");
  ExpectOnlyBiasFails([](auto& e) { e.set_size(4); }, "needs 8");
  ExpectOnlyBiasFails([](auto& e) { e.set_shard_id(2); }, "shard 2");
  ExpectOnlyBiasFails([](auto& e) { e.set_dtype(tf::DT_VARIANT); }, "VARIANT");
  ExpectOnlyBiasFails([](auto& e) { e.add_slices()->add_extent(); },
                      "not in the index");
}

TEST_F(CheckpointFormatTest, HugeShapeOverSmallSlicesIsAGapNotAnAllocation) {
  EditRow<BundleEntryProto>("table", [](BundleEntryProto& entry) {
    entry.mutable_shape()->mutable_dim(0)->set_size(int64_t{1} << 50);
  });
  EXPECT_THAT(ReadTable("-:-"), FailsWith(HasSubstr("gap at \"4,")));
}

TEST_F(CheckpointFormatTest, BigEndianIsRefusedRatherThanMisread) {
  EditRow<BundleHeaderProto>(
      "", [](BundleHeaderProto& header) { header.set_big_endian(true); });
  EXPECT_THAT(io::Open(prefix_), FailsWith(HasSubstr("big-endian")));
}

TEST_F(CheckpointFormatTest, KeysThatShareALongPrefixAreCapped) {
  io::Archive archive;
  for (char last = 'a'; last < 'p'; ++last) {
    archive.entries.push_back(
        io::Entry::Borrow(std::string(10000, 'x') + last, bias_));
  }
  TF_ASSERT_OK(io::Save(archive, index_));
  io::ReadOptions options;
  options.max_expansion_bytes = 50000;
  EXPECT_THAT(io::Open(prefix_, options), FailsWith(HasSubstr("would expand")));
}

TEST_F(CheckpointFormatTest, SavingOneNameKeepsTheOthers) {
  TF_ASSERT_OK(io::Save(bias_, prefix_ + ":more"));
  EXPECT_EQ(io::Load(prefix_ + ":more").value(), bias_);
  EXPECT_EQ(io::Load(prefix_ + ":table").value(), table_);
}

TEST_F(CheckpointFormatTest, SavingOneNameKeepsAQuantizedType) {
  EditRow<BundleEntryProto>(
      "bias", [](BundleEntryProto& entry) { entry.set_dtype(tf::DT_QINT32); });
  std::vector<std::string> warnings;
  io::WriteOptions options;
  options.on_warning = [&](const std::string& w) { warnings.push_back(w); };
  TF_ASSERT_OK(io::Save(bias_, prefix_ + ":more", options));
  EXPECT_THAT(warnings, testing::IsEmpty());
  EditRow<BundleEntryProto>("bias", [](BundleEntryProto& entry) {
    EXPECT_EQ(entry.dtype(), tf::DT_QINT32);
  });
}

TEST_F(CheckpointFormatTest, NewDataUnderAnOldIndexFailsItsChecksum) {
  TF_ASSERT_OK(io::Save(bias_, index_));
  const std::string old_index = test::ReadFile(index_);
  TF_ASSERT_OK(io::Save(LiteralUtil::CreateR1<float>({3, 4}), index_));
  test::WriteScratch("model.index", old_index);
  EXPECT_THAT(io::Load(prefix_), FailsWith(HasSubstr("checksum")));
}

TEST_F(CheckpointFormatTest, HeaderWithoutShardsIsNotOfVersion2) {
  EditRow<BundleHeaderProto>(
      "", [](BundleHeaderProto& header) { header.clear_num_shards(); });
  EXPECT_THAT(io::Open(prefix_), FailsWith(HasSubstr("V1 is not supported")));
}

TEST_F(CheckpointFormatTest, HeaderMayDemandANewerReader) {
  EditRow<BundleHeaderProto>("", [](BundleHeaderProto& header) {
    header.mutable_version()->set_min_consumer(2);
  });
  EXPECT_THAT(io::Open(prefix_), FailsWith(HasSubstr("newer than version 1")));
}

TEST_F(CheckpointFormatTest, RepeatedNameInTheIndexIsRefused) {
  TF_ASSERT_OK_AND_ASSIGN(OutputFile file, OutputFile::Create(index_));
  TF_ASSERT_OK(WriteSortedTable({{"a", ""}, {"b", ""}}, file));
  TF_ASSERT_OK(file.Commit());
  // Two rows of 4 bytes, 8 bytes of restart points and the block's type.
  constexpr size_t kChecksummed = 17;
  std::string bytes = test::ReadFile(index_);
  bytes[bytes.find('b')] = 'a';
  StoreUnaligned(MaskCrc(Crc32c({bytes.data(), kChecksummed})),
                 &bytes[kChecksummed]);
  test::WriteScratch("model.index", bytes);
  EXPECT_THAT(io::Open(prefix_), FailsWith(HasSubstr("\"a\" is repeated")));
}

}  // namespace
}  // namespace xla::internal
