#include "xla/tensorboard/event_file.h"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/support.h"
#include "xla/base/file_lock.h"
#include "xla/base/output_file.h"

namespace xla::tensorboard {
namespace {

using test::FailsWith;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<int64_t> StepsIn(const std::string& path) {
  std::vector<int64_t> steps;
  TF_EXPECT_OK(ForEachEvent(path, [&](const Event& event) {
    if (event.has_summary()) steps.push_back(event.step());
  }));
  return steps;
}

// Calls `write` as if the disk were full beyond 1000 bytes.
absl::Status OnAFullDisk(
    absl::FunctionRef<absl::Status(const Summary&)> write) {
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit usual = {};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small = {1000, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  absl::Status status = write(*TextSummary("t", std::string(2000, 'x')));
  setrlimit(RLIMIT_FSIZE, &usual);
  return status;
}

class EventFileTest : public testing::Test {
 protected:
  const std::string folder_ = test::ScratchPath("logs/run");
  const Summary scalar_ = *ScalarSummary("a", 1);
};

TEST_F(EventFileTest, WritersInOneFolderGetFilesOfTheirOwn) {
  EXPECT_NE(EventWriter::Create(folder_).value().path(),
            EventWriter::Create(folder_).value().path());
}

TEST_F(EventFileTest, ThreadsDoNotMixTheirRecords) {
  TF_ASSERT_OK_AND_ASSIGN(EventWriter writer, EventWriter::Create(folder_));
  const auto write = [&] {
    for (int i = 0; i < 200; ++i) TF_EXPECT_OK(writer.Write(scalar_, i));
  };
  std::thread other(write);
  write();
  other.join();
  EXPECT_EQ(StepsIn(writer.path()).size(), 400);
}

TEST_F(EventFileTest, NoEventIsLostWhileTheFileIsRewritten) {
  TF_ASSERT_OK_AND_ASSIGN(EventWriter writer, EventWriter::Create(folder_));
  const auto rewrite = [&path = writer.path()] {
    const auto lock = internal::FileLock::ForFile(path);
    TF_EXPECT_OK(internal::WriteWholeFile(path, test::ReadFile(path)));
  };
  rewrite();
  std::thread other([&] {
    for (int i = 0; i < 20; ++i) rewrite();
  });
  for (int i = 0; i < 2000; ++i) TF_EXPECT_OK(writer.Write(scalar_, i));
  other.join();
  EXPECT_EQ(StepsIn(writer.path()).size(), 2000);
}

TEST_F(EventFileTest, FailedWriteLeavesLaterOnesReadable) {
  TF_ASSERT_OK_AND_ASSIGN(EventWriter writer, EventWriter::Create(folder_));
  EXPECT_THAT(OnAFullDisk([&](const Summary& s) { return writer.Write(s, 1); }),
              FailsWith(HasSubstr("cannot write")));
  TF_ASSERT_OK(writer.Write(scalar_, 2));
  EXPECT_THAT(StepsIn(writer.path()), ElementsAre(2));
}

TEST_F(EventFileTest, FailedLogLeavesNoFile) {
  EXPECT_THAT(OnAFullDisk([&](const Summary& large) {
                return WriteLog(folder_, {scalar_, large}, 0);
              }),
              FailsWith(HasSubstr("cannot write")));
  EXPECT_TRUE(std::filesystem::is_empty(folder_));
}

TEST_F(EventFileTest, StreamedLogAppearsAtItsEndBesideNewerOnes) {
  TF_ASSERT_OK(StreamLog(folder_, 1, [&](SummarySink write) {
    TF_EXPECT_OK(write(scalar_));
    EXPECT_TRUE(std::filesystem::is_empty(folder_));
    TF_EXPECT_OK(WriteLog(folder_, {scalar_}, 2));
    return write(scalar_);
  }));
  std::vector<std::vector<int64_t>> logs;
  for (const auto& file : std::filesystem::directory_iterator(folder_)) {
    logs.push_back(StepsIn(file.path()));
  }
  EXPECT_THAT(logs,
              testing::UnorderedElementsAre(ElementsAre(1, 1), ElementsAre(2)));
}

TEST_F(EventFileTest, FailedProducerLeavesNoFile) {
  EXPECT_THAT(StreamLog(folder_, 1,
                        [&](SummarySink write) {
                          TF_EXPECT_OK(write(scalar_));
                          return absl::DataLossError("damaged");
                        }),
              FailsWith(HasSubstr("damaged")));
  EXPECT_TRUE(std::filesystem::is_empty(folder_));
}

TEST_F(EventFileTest, FileInPlaceOfTheFolderIsAnError) {
  EXPECT_THAT(EventWriter::Create(test::WriteScratch("file", "")),
              FailsWith(HasSubstr("cannot make the log folder")));
}

}  // namespace
}  // namespace xla::tensorboard
