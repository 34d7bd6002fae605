// Event files, and the summaries and tensors in them as files of their own.

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/io/io.h"
#include "xla/literal_util.h"
#include "xla/tensorboard/event_file.h"
#include "xla/tensorboard/mesh.h"

namespace xla::internal {
namespace {

using tensorboard::Summary;
using test::FailsWith;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

io::ReadOptions As(const std::string& format) {
  io::ReadOptions options;
  options.format = format;
  return options;
}

class EventsFormatTest : public testing::Test {
 protected:
  EventsFormatTest() {
    options_.on_warning = [this](const std::string& w) {
      warnings_.push_back(w);
    };
  }

  void LogLoss(int64_t step, float value) {
    TF_ASSERT_OK(
        writer_.Write(*tensorboard::ScalarSummary("loss", value), step));
  }

  absl::StatusOr<Literal> Load(const std::string& name) {
    return io::Load(absl::StrCat(path_, ":", name), options_);
  }

  const std::string folder_ = test::ScratchPath("run");
  tensorboard::EventWriter writer_ =
      tensorboard::EventWriter::Create(folder_).value();
  std::string path_ = writer_.path();
  io::ReadOptions options_;
  std::vector<std::string> warnings_;
  const Literal pixels_ =
      LiteralUtil::CreateR3<uint8_t>({{{1, 2, 3}, {4, 5, 6}}});
};

TEST_F(EventsFormatTest, TagAloneIsItsHighestStep) {
  LogLoss(9, 1);
  LogLoss(10, 2);
  LogLoss(2, 3);
  EXPECT_EQ(Load("loss").value(), LiteralUtil::CreateR0<float>(2));
  EXPECT_EQ(Load("loss@2").value(), LiteralUtil::CreateR0<float>(3));
}

TEST_F(EventsFormatTest, FolderStandsForAllItsEventFiles) {
  LogLoss(0, 1);
  EXPECT_EQ(io::Load(folder_ + ":loss").value(),
            LiteralUtil::CreateR0<float>(1));
  TF_ASSERT_OK(io::Save(LiteralUtil::CreateR0<float>(2),
                        folder_ + "/resumed.tfevents:loss@1"));
  EXPECT_EQ(io::Load(folder_ + ":loss@0").value(),
            LiteralUtil::CreateR0<float>(1));
  EXPECT_EQ(io::Load(folder_ + ":loss").value(),
            LiteralUtil::CreateR0<float>(2));
}

TEST_F(EventsFormatTest, StrayFileOfAFolderIsLeftOutWithAWarning) {
  LogLoss(0, 1);
  path_ = folder_;
  for (const std::string name :
       {"tfevents_notes", "events.out.tfevents.1.h.csv",
        "._events.out.tfevents.1.h"}) {
    const std::string stray =
        test::WriteScratch("run/" + name, "step,loss\n0,1\n");
    warnings_.clear();
    EXPECT_EQ(Load("loss").value(), LiteralUtil::CreateR0<float>(1));
    EXPECT_THAT(warnings_,
                ElementsAre(stray + ": not a file of events; it is left out"));
    std::filesystem::remove(stray);
  }
}

TEST_F(EventsFormatTest, LogWithADamagedStartIsNoStrayWhateverItsName) {
  LogLoss(0, 1);
  test::WriteScratch("run/tfevents_copy.txt",
                     test::ReadFile(path_).replace(0, 16, 16, 'x'));
  path_ = folder_;
  EXPECT_THAT(Load("loss"),
              FailsWith(HasSubstr("copy.txt: the record at offset 0")));
}

TEST_F(EventsFormatTest, FileNamedAsALogIsNoStrayWhateverItsBytes) {
  LogLoss(0, 1);
  test::WriteScratch("run/events.out.tfevents.1.h.local", std::string(99, 0));
  path_ = folder_;
  EXPECT_THAT(Load("loss"),
              FailsWith(HasSubstr("h.local: the record at offset 0")));
}

TEST_F(EventsFormatTest, EmptyAndGzippedLogsAreNoStrays) {
  test::WriteScratch("run/empty_tfevents", "");
  TF_ASSERT_OK(io::Save(LiteralUtil::CreateR0<float>(2),
                        folder_ + "/old_tfevents.gz:loss@1"));
  path_ = folder_;
  EXPECT_EQ(Load("loss").value(), LiteralUtil::CreateR0<float>(2));
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(EventsFormatTest, RepeatedStepKeepsTheLaterValueAndWarns) {
  LogLoss(1, 1);
  LogLoss(1, 2);
  EXPECT_EQ(Load("loss@1").value(), LiteralUtil::CreateR0<float>(2));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("\"loss@1\" is repeated")));
}

TEST_F(EventsFormatTest, LogCutAtAnyOffsetGivesItsWholeRecords) {
  LogLoss(0, 1);
  const size_t first_end = std::filesystem::file_size(path_);
  LogLoss(1, 2);
  const std::string log = test::ReadFile(path_);
  for (size_t size = 0; size < log.size(); ++size) {
    TF_ASSERT_OK_AND_ASSIGN(
        const io::Archive archive,
        io::Open(test::WriteScratch("cut.tfevents", log.substr(0, size)),
                 options_));
    EXPECT_EQ(archive.entries.size(), size < first_end ? 0 : 1) << size;
  }
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(EventsFormatTest, AnyChangedByteIsReportedWithTheOffsetOfItsRecord) {
  LogLoss(0, 1);
  const size_t offset = std::filesystem::file_size(path_);
  LogLoss(1, 2);
  const std::string log = test::ReadFile(path_);
  const auto names_it =
      HasSubstr(absl::StrCat("offset ", offset, " has a wrong"));
  for (size_t at = offset; at < log.size(); ++at) {
    std::string changed = log;
    changed[at] ^= 0x40;
    path_ = test::WriteScratch("changed.tfevents", changed);
    warnings_.clear();
    EXPECT_EQ(Load("loss@0").value(), LiteralUtil::CreateR0<float>(1));
    EXPECT_THAT(warnings_, ElementsAre(names_it));
    EXPECT_THAT(Load("loss"), FailsWith(names_it));
  }
}

TEST_F(EventsFormatTest, HistogramReadsAsRowsOfEdgesAndCount) {
  TF_ASSERT_OK(writer_.Write(
      *tensorboard::HistogramSummary("h", LiteralUtil::CreateR1<float>({2, 2})),
      0));
  EXPECT_EQ(Load("h").value(), LiteralUtil::CreateR2<double>({{2, 2, 2}}));
}

TEST_F(EventsFormatTest, ImagesOfTensorFlow2ReadAsABatchAtLaterStepsToo) {
  const std::string png = tensorboard::ImageSummary("i", pixels_)
                              ->value(0)
                              .image()
                              .encoded_image_string();
  Summary summary;
  Summary::Value& value = *summary.add_value();
  value.set_tag("i");
  value.mutable_metadata()->mutable_plugin_data()->set_plugin_name("images");
  value.mutable_tensor()->set_dtype(tf::DT_STRING);
  for (const std::string& text : std::vector<std::string>{"2", "1", png, png}) {
    value.mutable_tensor()->add_string_val(text);
  }
  TF_ASSERT_OK(writer_.Write(summary, 0));
  value.clear_metadata();
  TF_ASSERT_OK(writer_.Write(summary, 1));
  EXPECT_EQ(Load("i@1").value(), pixels_.Replicate<uint8_t>(2));
}

TEST_F(EventsFormatTest, GammaOfAnImageDoesNotChangeItsNumbers) {
  Summary summary;
  Summary::Value& value = *summary.add_value();
  value.set_tag("i");
  // The grey pixels 18 and 128, under a gamma of 1.
  value.mutable_image()->set_encoded_image_string(test::FromHex(
      "89504e470d0a1a0a0000000d4948445200000002000000010800000000d14920"
      "560000000467414d41000186a031e8965f0000000b49444154789c63106a0000"
      "00a7009370fdf3690000000049454e44ae426082"));
  TF_ASSERT_OK(writer_.Write(summary, 0));
  EXPECT_EQ(Load("i").value(), LiteralUtil::CreateR3<uint8_t>({{{18}, {128}}}));
}

TEST_F(EventsFormatTest, VideoIsUnsupportedRatherThanDamaged) {
  Summary summary;
  Summary::Value& value = *summary.add_value();
  value.set_tag("v");
  value.mutable_image()->set_encoded_image_string("GIF89a");
  TF_ASSERT_OK(writer_.Write(summary, 0));
  EXPECT_EQ(Load("v").status().code(), absl::StatusCode::kUnimplemented);
}

TEST_F(EventsFormatTest, ImageThatUnpacksBeyondTheCapIsRefused) {
  TF_ASSERT_OK(writer_.Write(
      *tensorboard::ImageSummary(
          "i", Literal::CreateFromShape(ShapeUtil::MakeShape(U8, {300, 300}))),
      0));
  options_.max_expansion_bytes = 1000;
  EXPECT_THAT(Load("i"), FailsWith(HasSubstr("would expand")));
}

TEST_F(EventsFormatTest, AddingAnEntryKeepsTheOthersOnTheirDashboards) {
  const Literal point = LiteralUtil::CreateR2<float>({{1, 2, 3}});
  TF_ASSERT_OK(writer_.Write(*tensorboard::MeshSummary("m", point), 4, 1.5));
  TF_ASSERT_OK(writer_.Write(*tensorboard::ImageSummary("i", pixels_), 4));
  TF_ASSERT_OK(io::Save(LiteralUtil::CreateR0<float>(1), path_ + ":loss@7"));

  std::vector<tensorboard::Event> events;
  TF_ASSERT_OK(tensorboard::ForEachEvent(
      path_,
      [&](const tensorboard::Event& event) { events.push_back(event); }));
  ASSERT_EQ(events.size(), 4);
  EXPECT_EQ(events[1].wall_time(), 1.5);
  EXPECT_EQ(tensorboard::MeshesFromSummary(events[1].summary())->at(0).tag,
            "m");
  EXPECT_TRUE(events[2].summary().value(0).has_image());
  EXPECT_EQ(events[3].step(), 7);
  EXPECT_EQ(events[3].summary().value(0).metadata().plugin_data().plugin_name(),
            "scalars");
}

TEST_F(EventsFormatTest, AddingAnEntryKeepsTheDescriptionOfATag) {
  Summary summary = tensorboard::ScalarSummary("loss", 1).value();
  tf::SummaryMetadata& about = *summary.mutable_value(0)->mutable_metadata();
  about.set_display_name("Loss");
  about.set_summary_description("Per batch");
  about.set_data_class(tf::DATA_CLASS_SCALAR);
  TF_ASSERT_OK(writer_.Write(summary, 0));
  TF_ASSERT_OK(io::Save(pixels_, path_ + ":i"));
  const io::Metadata kept = io::OpenEntry(path_ + ":loss").value().metadata();
  EXPECT_EQ(kept.at("display_name"), "Loss");
  EXPECT_EQ(kept.at("description"), "Per batch");
  EXPECT_EQ(kept.at("data_class"), "DATA_CLASS_SCALAR");
}

TEST_F(EventsFormatTest, BatchOfImagesReturnsToItsDashboard) {
  const Literal batch =
      LiteralUtil::CreateR4<uint8_t>({{{{1}, {2}}}, {{{3}, {4}}}});
  io::Entry entry = io::Entry::Borrow("i", batch);
  entry.metadata()["plugin"] = "images";
  TF_ASSERT_OK(io::Save(io::Archive{{entry}}, path_));
  EXPECT_EQ(io::OpenEntry(path_ + ":i").value().metadata().at("plugin"),
            "images");
  EXPECT_EQ(Load("i").value(), batch);
}

TEST_F(EventsFormatTest, AddingAnEntryKeepsTheSumsOfAHistogram) {
  const Summary summary = tensorboard::HistogramSummary("h", pixels_).value();
  TF_ASSERT_OK(writer_.Write(summary, 0));
  TF_ASSERT_OK(
      io::Save(pixels_, path_ + ":i", {.on_warning = options_.on_warning}));
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_THAT(test::ReadFile(path_),
              HasSubstr(summary.value(0).SerializeAsString()));
}

TEST_F(EventsFormatTest, QuantizedTensorKeepsItsTypeOrWarns) {
  const io::Archive tensor =
      io::Open(test::WriteScratch("q.pbtxt", "dtype: DT_QINT8 int_val: 1"),
               As("tensor_proto"))
          .value();
  const auto save = [&](const std::string& format) {
    warnings_.clear();
    const std::string path = test::ScratchPath("out.pbtxt");
    TF_CHECK_OK(io::Save(
        tensor, path, {.format = format, .on_warning = options_.on_warning}));
    return test::ReadFile(path);
  };
  EXPECT_THAT(save("tensor_proto"), HasSubstr("DT_QINT8"));
  EXPECT_THAT(warnings_, IsEmpty());
  for (const std::string format : {"summary", "events"}) {
    save(format);
    EXPECT_THAT(warnings_, ElementsAre(HasSubstr("quantized"))) << format;
  }
}

TEST_F(EventsFormatTest, AddingAnEntryKeepsHyperparameters) {
  Summary summary;
  Summary::Value& value = *summary.add_value();
  value.set_tag("_hparams_/experiment");
  value.mutable_metadata()->mutable_plugin_data()->set_plugin_name("hparams");
  TF_ASSERT_OK(writer_.Write(summary, 0));
  TF_ASSERT_OK(
      io::Save(pixels_, path_ + ":i", {.on_warning = options_.on_warning}));
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_THAT(test::ReadFile(path_), HasSubstr(value.SerializeAsString()));
}

TEST_F(EventsFormatTest,
       TwoNamesForOneStepAreRefusedButALoggedValueIsReplaced) {
  const io::WriteOptions options = {.on_warning = options_.on_warning};
  LogLoss(0, 1);
  TF_ASSERT_OK(io::Save(pixels_, path_ + ":loss", options));
  EXPECT_THAT(warnings_, IsEmpty());
  const io::Archive twins = {
      {io::Entry::Borrow("x@7", pixels_), io::Entry::Borrow("x@007", pixels_)}};
  EXPECT_THAT(io::Save(twins, path_, options),
              FailsWith(HasSubstr("the same tag and step")));
  EXPECT_EQ(Load("loss").value(), pixels_);
}

TEST_F(EventsFormatTest, ValueWithoutATagIsNotCopiedToAnotherStep) {
  Summary summary;
  summary.add_value()->set_simple_value(1);
  TF_ASSERT_OK(writer_.Write(summary, 5));
  EXPECT_EQ(Load("@5").value(), LiteralUtil::CreateR0<float>(1));
  EXPECT_THAT(io::Save(io::Open(path_).value(), test::ScratchPath("tfevents")),
              FailsWith(HasSubstr("a tag must be UTF-8 and not empty")));
}

TEST_F(EventsFormatTest, ValueThatIsNoArraySpoilsOnlyItself) {
  Summary summary;
  Summary::Value& histogram = *summary.add_value();
  histogram.set_tag("h");
  histogram.mutable_histo()->add_bucket(1);
  Summary::Value& sound = *summary.add_value();
  sound.set_tag("a");
  sound.mutable_audio();
  TF_ASSERT_OK(writer_.Write(summary, 0));
  LogLoss(0, 1);
  EXPECT_THAT(Load("h"), FailsWith(HasSubstr("1 bucket but 0 limits")));
  EXPECT_THAT(Load("a"), FailsWith(HasSubstr("cannot hold encoded audio")));
  EXPECT_EQ(Load("loss").value(), LiteralUtil::CreateR0<float>(1));
}

TEST(MessageFormatsTest, NameChoosesTextAndContentsTellItApart) {
  const Literal values = LiteralUtil::CreateR1<int16_t>({1, -2});
  for (const std::string format : {"tensor_proto", "summary"}) {
    for (const std::string name : {"a.pb", "a.pbtxt"}) {
      const std::string path = test::ScratchPath(name);
      TF_ASSERT_OK(io::Save(values, path, {.format = format}));
      EXPECT_EQ(test::ReadFile(path).find("DT_INT16") != std::string::npos,
                name == "a.pbtxt");
      EXPECT_EQ(io::Load(path, As(format)).value(), values) << format << name;
    }
  }
}

TEST(MessageFormatsTest, SummaryCutAtAnyOffsetIsAnError) {
  const std::string path = test::ScratchPath("a.pb");
  TF_ASSERT_OK(io::Save(LiteralUtil::CreateR1<float>({1, 2}), path,
                        {.format = "summary"}));
  const std::string bytes = test::ReadFile(path);
  for (size_t size = 0; size < bytes.size(); ++size) {
    test::WriteScratch("a.pb", bytes.substr(0, size));
    EXPECT_THAT(io::Load(path, As("summary")), FailsWith(StartsWith(path)))
        << size;
  }
}

TEST(MessageFormatsTest, SummaryNeedsValuesAndEachATag) {
  EXPECT_THAT(
      io::Open(test::WriteScratch("a.pbtxt", "value { simple_value: 1 }"),
               As("summary")),
      FailsWith(HasSubstr("a value has no tag")));
  EXPECT_THAT(
      io::Save(io::Archive(), test::ScratchPath("a.pb"), {.format = "summary"}),
      FailsWith(HasSubstr("needs at least one value")));
}

TEST(MessageFormatsTest, DataThatATensorDoesNotUseGivesAWarning) {
  std::vector<std::string> warnings;
  io::ReadOptions options = As("tensor_proto");
  options.on_warning = [&](const std::string& w) { warnings.push_back(w); };
  // A u4 scalar whose byte is 0x35, and a field number 100.
  const std::string bytes = test::FromHex("081e1200220135a00601");
  EXPECT_EQ(io::Load(test::WriteScratch("a.pb", bytes), options)->ToString(),
            "u4[] 5");
  EXPECT_THAT(warnings,
              testing::UnorderedElementsAre(HasSubstr("field number 100"),
                                            HasSubstr("bits above the 4")));
}

TEST_F(EventsFormatTest, ValuesAreReadAfterTheirPagesWereGivenBack) {
  LogLoss(0, 1);
  Summary large;
  large.add_value()->set_tag("large");
  tf::TensorProto& tensor = *large.mutable_value(0)->mutable_tensor();
  tensor.set_dtype(tf::DT_STRING);
  tensor.add_string_val(std::string(size_t{17} << 20, 'x'));
  TF_ASSERT_OK(writer_.Write(large, 0));
  LogLoss(1, 2);
  EXPECT_EQ(Load("loss@0").value(), LiteralUtil::CreateR0<float>(1));
  EXPECT_EQ(Load("loss@1").value(), LiteralUtil::CreateR0<float>(2));
}

}  // namespace
}  // namespace xla::internal
