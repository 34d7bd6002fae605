#include "tests/support/formats.h"

#include "absl/strings/str_cat.h"
#include "xla/hlo/parser/literal_parser.h"

namespace xla::test {

using testing::HasSubstr;

Literal LiteralOf(absl::string_view text) { return ParseLiteral(text).value(); }

std::string RowMajorHex(const LiteralBase& array) {
  const Literal rows =
      array.Relayout(LayoutUtil::GetDefaultLayoutForShape(array.shape()));
  return ToHex(absl::string_view(static_cast<const char*>(rows.untyped_data()),
                                 rows.size_bytes()));
}

std::vector<std::string> NamesIn(const io::Archive& archive) {
  std::vector<std::string> names;
  names.reserve(archive.entries.size());
  for (const io::Entry& entry : archive.entries) names.push_back(entry.name());
  return names;
}

FormatTest::FormatTest(absl::string_view format) {
  options_.format = write_options_.format = std::string(format);
  options_.on_warning = write_options_.on_warning =
      [this](const std::string& message) { warnings_.push_back(message); };
}

absl::StatusOr<io::Archive> FormatTest::Open(absl::string_view bytes) {
  return io::Open(WriteScratch("input", bytes), options_);
}

absl::StatusOr<Literal> FormatTest::Load(absl::string_view bytes) {
  return io::Load(WriteScratch("input", bytes), options_);
}

absl::StatusOr<std::string> FormatTest::ReadAll(absl::string_view bytes) {
  TF_ASSIGN_OR_RETURN(const io::Archive archive, Open(bytes));
  std::string text;
  for (const io::Entry& entry : archive.entries) {
    TF_ASSIGN_OR_RETURN(const Literal values, entry.Read());
    EXPECT_EQ(values.shape(), *entry.shape());
    absl::StrAppend(&text, text.empty() ? "" : "; ", entry.name(),
                    entry.name().empty() ? "" : "=", values.ToStringOneline());
  }
  return text;
}

std::string FormatTest::Contents(absl::string_view bytes) {
  const absl::StatusOr<std::string> text = ReadAll(bytes);
  return text.ok() ? *text : std::string(text.status().message());
}

absl::StatusOr<std::string> FormatTest::Save(const io::Archive& archive) const {
  const std::string path = ScratchPath("output");
  TF_RETURN_IF_ERROR(io::Save(archive, path, write_options_));
  return ReadFile(path);
}

absl::StatusOr<std::string> FormatTest::Save(
    absl::string_view literal_text) const {
  return Save(io::Archive{{io::Entry("", LiteralOf(literal_text))}});
}

void FormatTest::ExpectEveryCutIsRefused(absl::string_view bytes) {
  ASSERT_THAT(ReadAll(bytes), IsOk());
  for (size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_THAT(ReadAll(bytes.substr(0, size)), FailsWith(HasSubstr("input:")))
        << "cut at " << size;
  }
}

void FormatTest::ExpectDamageIsSurvived(absl::string_view bytes) {
  for (size_t i = 0; i < bytes.size(); ++i) {
    for (const char mask : {'\x01', '\x10', '\xff'}) {
      std::string damaged(bytes);
      damaged[i] ^= mask;
      ASSERT_THAT(ReadAll(damaged),
                  testing::AnyOf(IsOk(), FailsWith(HasSubstr("input:"))))
          << "damage at " << i;
    }
  }
}

}  // namespace xla::test
