#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/support.h"
#include "xla/base/gzip.h"
#include "xla/base/input_file.h"
#include "xla/base/output_file.h"
#include "xla/base/text_encoding.h"

namespace xla::internal {
namespace {

namespace fs = std::filesystem;
using test::FailsWith;
using test::ReadFile;
using test::ScratchPath;
using test::WriteScratch;
using ::testing::HasSubstr;

// Enough to leave a Spool's memory.
std::string LargeText() {
  std::string text;
  for (int i = 0; i < 500000; ++i) text += std::to_string(i) + "\n";
  return text;
}

absl::Status WriteWhole(const std::string& path, absl::string_view bytes) {
  TF_ASSIGN_OR_RETURN(OutputFile file, CreateCompressedByName(path));
  TF_RETURN_IF_ERROR(file.Write(bytes));
  return file.Commit();
}

std::string Gzipped(absl::string_view bytes) {
  CHECK_OK(WriteWhole(ScratchPath("packed.gz"), bytes));
  return ReadFile(ScratchPath("packed.gz"));
}

std::string All(const InputFile& file) {
  return file.Peek(file.size()).value();
}

absl::StatusOr<std::string> Unzipped(absl::string_view bytes,
                                     int64_t limit = 1 << 30) {
  TF_ASSIGN_OR_RETURN(InputFile file,
                      Gunzip(InputFile::Borrow("x.gz", bytes), limit));
  return All(file);
}

auto FilesInScratch() {
  return std::distance(fs::directory_iterator(ScratchPath("")), {});
}

TEST(InputFileTest, MissingFileAndFolderAreNamed) {
  EXPECT_THAT(InputFile::Open("nowhere.txt"),
              test::StatusIs(absl::StatusCode::kNotFound,
                             HasSubstr("nowhere.txt: cannot open")));
  EXPECT_THAT(InputFile::Open("."), FailsWith(HasSubstr("Is a directory")));
}

TEST(InputFileTest, PartsAreReadAndMappedAtAnyOffset) {
  const std::string text = LargeText();
  const InputFile part =
      InputFile::Open(WriteScratch("large", text))->Part(5000).Part(1, 100000);
  EXPECT_TRUE(part.Read()->bytes == text.substr(5001, 100000));
  EXPECT_TRUE(part.Map()->bytes == text.substr(5001, 100000));
}

TEST(InputFileTest, FileThatShrinksByOneByteGivesAnError) {
  const std::string path = WriteScratch("large", LargeText());
  const InputFile file = *InputFile::Open(path);
  fs::resize_file(path, file.size() - 1);
  EXPECT_THAT(file.Read(), FailsWith(HasSubstr("large: the file shrank")));
  EXPECT_THAT(file.Map(), FailsWith(HasSubstr("large: the file shrank")));
}

TEST(InputFileTest, OnlyALogMayGrow) {
  const std::string path = WriteScratch("large", LargeText());
  const InputFile file = *InputFile::Open(path);
  std::ofstream(path, std::ios::app) << "more";
  EXPECT_THAT(file.Read(), FailsWith(HasSubstr("changed")));
  EXPECT_EQ(file.Growing().Read()->bytes.size(), file.size());
}

TEST(InputFileTest, PrivateCopySurvivesTruncation) {
  const std::string text = LargeText();
  const std::string path = WriteScratch("large", text);
  const InputFile file = *InputFile::Open(path, /*private_copy=*/true);
  fs::resize_file(path, 0);
  EXPECT_TRUE(All(file) == text);
}

TEST(InputFileTest, MoreFilesStayReadableThanThereAreDescriptors) {
  const std::string text(100000, 'x');
  const std::string path = WriteScratch("large", text);
  rlimit before = {};
  getrlimit(RLIMIT_NOFILE, &before);
  const rlimit few = {64, before.rlim_max};
  setrlimit(RLIMIT_NOFILE, &few);
  std::vector<absl::StatusOr<InputFile>> files(200);
  for (auto& file : files) file = InputFile::Open(path);
  setrlimit(RLIMIT_NOFILE, &before);
  TF_ASSERT_OK(files.back().status());
  EXPECT_TRUE(All(*files.back()) == text);
  TF_ASSERT_OK(WriteWhole(path, std::string(100000, 'y')));
  EXPECT_TRUE(All(*files.front()) == text);
  EXPECT_THAT(files.back()->Read(), FailsWith(HasSubstr("changed")));
}

TEST(InputFileTest, FirstDifferenceMayBeTheEndOfOneFile) {
  const InputFile text = InputFile::Own("a", LargeText());
  EXPECT_EQ(*FindDifference(text, text), std::nullopt);
  EXPECT_EQ(*FindDifference(text, text.Part(0, 1 << 20)), 1 << 20);
  EXPECT_EQ(*FindDifference(text.Part(0, 8), InputFile::Own("b", "0\n1\nx")),
            4);
}

TEST(FilesTest, PipeCarriesALargeStream) {
  const std::string text = LargeText();
  const std::string path = ScratchPath("pipe");
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  std::thread writer([&] { TF_EXPECT_OK(WriteWhole(path, text)); });
  EXPECT_TRUE(All(*InputFile::Open(path)) == text);
  writer.join();
  EXPECT_TRUE(fs::is_fifo(path));
}

TEST(GzipTest, JoinedMembersAreAllRead) {
  const std::string text = LargeText();
  EXPECT_TRUE(*Unzipped(Gzipped(text) + Gzipped("end")) == text + "end");
}

TEST(GzipTest, EveryCutIsRefused) {
  const std::string whole = Gzipped("some text");
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(Unzipped(whole.substr(0, size)), FailsWith(HasSubstr("cut")));
  }
}

TEST(GzipTest, DamageAndTrailingBytesAreRefused) {
  std::string bytes = Gzipped("some text");
  EXPECT_THAT(Unzipped(bytes + "x"), FailsWith(HasSubstr("other bytes")));
  bytes[bytes.size() - 6] ^= 1;
  EXPECT_THAT(Unzipped(bytes), FailsWith(HasSubstr("data check")));
}

TEST(GzipTest, BombStopsAtTheLimit) {
  EXPECT_THAT(Unzipped(Gzipped(std::string(8 << 20, 0)), 1 << 20),
              FailsWith(HasSubstr("more than 1 MiB")));
}

TEST(GzipTest, ZerosAtTheEndOfALargeFileAreKept) {
  const std::string bytes = LargeText() + std::string(1 << 20, 0);
  EXPECT_TRUE(*Unzipped(Gzipped(bytes) + std::string(512, 0)) == bytes);
}

TEST(TextEncodingTest, ByteOrderMarkSelectsTheEncoding) {
  for (const char* hex : {"efbbbf41c3a9", "fffe4100e900", "feff004100e9",
                          "fffe000041000000e9000000"}) {
    const std::string bytes = test::FromHex(hex);
    EXPECT_EQ(All(*DecodeText(InputFile::Borrow("x", bytes))), "Aé");
  }
}

TEST(TextEncodingTest, CharactersMayCrossAnyBlock) {
  std::string wide = "\xff\xfe" + test::FromHex("4100");
  std::string expected = "A";
  for (int i = 0; i < 100000; ++i) {
    wide += test::FromHex("3dd800de");
    expected += "\U0001f600";
  }
  EXPECT_TRUE(All(*DecodeText(InputFile::Borrow("x", wide))) == expected);
}

TEST(TextEncodingTest, HalfACharacterIsRefused) {
  EXPECT_THAT(DecodeText(InputFile::Borrow("x", "\xff\xfe\x41")),
              FailsWith(HasSubstr("x: at byte 2")));
}

TEST(TextEncodingTest, EachKindOfLineEndCountsOnce) {
  EXPECT_EQ(LineNumberAt("a\nb\r\nc\rd", 7), 4);
}

TEST(OutputFileTest, OldFileStaysUntilCommit) {
  const std::string path = WriteScratch("out", "old");
  {
    OutputFile file = *OutputFile::Create(path);
    TF_ASSERT_OK(file.Write(LargeText()));
  }
  EXPECT_EQ(ReadFile(path), "old");
  EXPECT_EQ(FilesInScratch(), 1);
}

#ifdef XLIT_POSIX_ONLY
TEST(OutputFileTest, WithPosixAloneANewFileHasATemporaryName) {
  const OutputFile file = *OutputFile::Create(ScratchPath("out"));
  EXPECT_EQ(FilesInScratch(), 1);
  EXPECT_FALSE(fs::exists(ScratchPath("out")));
}
#endif

TEST(OutputFileTest, LinkIsFollowedAndModeKept) {
  const std::string path = WriteScratch("out", "old");
  fs::permissions(path, fs::perms{0660});
  fs::create_symlink("out", ScratchPath("link"));
  TF_ASSERT_OK(WriteWhole(ScratchPath("link"), "new"));
  EXPECT_TRUE(fs::is_symlink(ScratchPath("link")));
  EXPECT_EQ(ReadFile(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms{0660});
}

TEST(OutputFileTest, FailedWriteLeavesTheOldFileAlone) {
  const std::string path = WriteScratch("out", "old");
  rlimit before = {};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small = {1000, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const absl::Status status = WriteWhole(path, std::string(1001, 'x'));
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_THAT(status, FailsWith(HasSubstr("out: cannot write")));
  EXPECT_EQ(ReadFile(path), "old");
  EXPECT_EQ(FilesInScratch(), 1);
}

TEST(OutputFileTest, MissingFolderIsNamed) {
  EXPECT_THAT(WriteWhole("no/folder.txt", ""),
              FailsWith(HasSubstr("no/folder.txt: cannot create: No such")));
}

}  // namespace
}  // namespace xla::internal
