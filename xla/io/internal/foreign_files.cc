#include "xla/io/internal/foreign_files.h"

#include <cstdint>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "xla/base/message.h"

namespace xla::internal {
namespace {

constexpr int64_t kSniffedBytes = 1024;

struct Foreign {
  size_t offset;
  absl::string_view magic;
  absl::string_view what;
  absl::string_view advice;
};

constexpr absl::string_view kExport = "save its arrays as npz or safetensors";
constexpr absl::string_view kExportColumns = "save its columns as npz";
constexpr absl::string_view kUnpack = "unpack it first";
constexpr absl::string_view kDownload = "download the file itself";
constexpr absl::string_view kHdf5 = "\x89HDF\r\n\x1a\n";

constexpr Foreign kForeign[] = {
    {0, "GGUF", "a GGUF model", kExport},
    {0, "lmgg", "a GGML model", kExport},
    {0, "tjgg", "a GGML model", kExport},
    {0, "MATLAB ", "a MATLAB file", kExport},
    {0, kHdf5, "an HDF5 file", kExport},
    {512, kHdf5, "an HDF5 file", kExport},
    {0, "CDF\x01", "a NetCDF file", kExport},
    {0, "CDF\x02", "a NetCDF file", kExport},
    {4, "TFL3", "a TensorFlow Lite model", kExport},
    {4, "ORTM", "a model in ONNX Runtime's own format", "name its .onnx file"},
    {4, "ET12", "an ExecuTorch program", kExport},
    {0, "PAR1", "a Parquet table", kExportColumns},
    {0, "ARROW1", "an Arrow table", kExportColumns},
    {0, "SQLite format 3", "an SQLite database", kExportColumns},
    {0, "\x80\x02}q", "a Python pickle", kExport},
    {0, "\x80\003}q", "a Python pickle", kExport},
    {1, "\002cnumpy", "a Python pickle", kExport},
    {1, "\003cnumpy", "a Python pickle", kExport},
    {0, "\x80\x04\x95", "a Python pickle", kExport},
    {0, "\x80\x05\x95", "a Python pickle", kExport},
    {0, "\x89PNG\r\n", "a PNG image", "save its pixels as npy"},
    {0, "\xff\xd8\xff", "a JPEG image", "save its pixels as npy"},
    {0, "\177ELF", "a compiled program", "name a file of arrays"},
    {257, "ustar", "a tar archive", kUnpack},
    {0, "\3757zXZ", "xz data", kUnpack},
    {0, "\x28\xb5\x2f\xfd", "Zstandard data", kUnpack},
    {4, "1AY&SY", "bzip2 data", kUnpack},
    {0, "7z\xbc\xaf\x27\x1c", "a 7-Zip archive", kUnpack},
    {0, "<!DOCTYPE html", "a web page", kDownload},
    {0, "<!doctype html", "a web page", kDownload},
    {0, "<html", "a web page", kDownload},
};

absl::Status Pointer(const InputFile& file, absl::string_view program,
                     absl::string_view command) {
  return absl::FailedPreconditionError(absl::StrCat(
      file.name(), ": this is a ", program,
      " pointer, not the file that it stands for; run \"", command, "\""));
}

}  // namespace

absl::Status CheckIsNoPointer(const InputFile& file) {
  if (file.size() >= kSniffedBytes) return absl::OkStatus();
  const std::string text = file.Peek(kSniffedBytes).value_or("");
  if (absl::StartsWith(text, "version https://") &&
      absl::StrContains(text, "\noid sha256:")) {
    return Pointer(file, "Git LFS", "git lfs pull");
  }
  return absl::StartsWith(text, "/annex/objects/")
             ? Pointer(file, "git-annex", "git annex get")
             : absl::OkStatus();
}

absl::Status CheckIsNotForeign(const InputFile& file) {
  const std::string bytes = file.Peek(kSniffedBytes).value_or("");
  for (const auto& [offset, magic, what, advice] : kForeign) {
    if (absl::StartsWith(absl::ClippedSubstr(bytes, offset), magic)) {
      return Invalid(file.name(), ": this is ", what,
                     ", which xlit does not read; ", advice);
    }
  }
  return absl::OkStatus();
}

bool IsBinary(const InputFile& file) {
  const std::string front = file.Peek(kSniffedBytes).value_or("");
  if (absl::StartsWith(front, "\xff\xfe") ||
      absl::StartsWith(front, "\xfe\xff")) {
    return false;
  }
  // Wide text has a zero beside each letter, and Latin-1 a few high bytes.
  size_t letters = 0;
  size_t high = 0;
  for (const char c : front) {
    if (absl::ascii_isprint(c) || absl::ascii_isspace(c)) {
      ++letters;
    } else if (!absl::ascii_isascii(c)) {
      ++high;
    } else if (c != '\0') {
      return true;
    }
  }
  return !front.empty() &&
         (letters * 4 < front.size() - high ||
          (high * 4 > front.size() && !absl::StrContains(front, '\n')));
}

}  // namespace xla::internal
