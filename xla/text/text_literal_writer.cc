#include "xla/text_literal_writer.h"

#include "xla/base/gzip.h"
#include "xla/base/message.h"
#include "xla/base/output_file.h"
#include "xla/text/text_writer.h"

namespace xla {

absl::Status TextLiteralWriter::WriteToPath(const LiteralBase& literal,
                                            absl::string_view path) {
  TF_RETURN_IF_ERROR(internal::WithContext(
      internal::Printable(path), internal::CheckFitsIndexedText(literal)));
  TF_ASSIGN_OR_RETURN(auto file,
                      internal::CreateCompressedByName(std::string(path)));
  TF_RETURN_IF_ERROR(internal::WriteIndexedText(
      literal, [&](absl::string_view part) { return file.Write(part); }));
  return file.Commit();
}

absl::StatusOr<std::string> TextLiteralWriter::WriteToString(
    const LiteralBase& literal) {
  std::string text;
  TF_RETURN_IF_ERROR(
      internal::WriteIndexedText(literal, [&](absl::string_view part) {
        text.append(part.data(), part.size());
        return absl::OkStatus();
      }));
  return text;
}

}  // namespace xla
