#include "xla/text_literal_reader.h"

#include <string>
#include <utility>

#include "xla/base/gzip.h"
#include "xla/base/input_file.h"
#include "xla/text/text_reader.h"

namespace xla {
namespace {

using internal::InputFile;

absl::StatusOr<Literal> Read(InputFile file, const TextReadOptions& options) {
  if (internal::IsGzip(file)) {
    TF_ASSIGN_OR_RETURN(file,
                        internal::Gunzip(file, options.max_expansion_bytes));
  }
  return internal::ReadIndexedText(file, options, options.strict);
}

}  // namespace

absl::StatusOr<Literal> TextLiteralReader::ReadPath(absl::string_view path) {
  return ReadPath(path, {});
}

absl::StatusOr<Literal> TextLiteralReader::ReadPath(
    absl::string_view path, const TextReadOptions& options) {
  TF_ASSIGN_OR_RETURN(InputFile file,
                      InputFile::Open(std::string(path), !options.map_file));
  return Read(std::move(file), options);
}

absl::StatusOr<Literal> TextLiteralReader::ReadString(
    absl::string_view text, const TextReadOptions& options,
    absl::string_view name) {
  return Read(InputFile::Borrow(std::string(name), text), options);
}

}  // namespace xla
