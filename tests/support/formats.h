// What the tests of file formats share: files from bytes, literals from text,
// and the damage that every reader must withstand.

#ifndef TESTS_SUPPORT_FORMATS_H_
#define TESTS_SUPPORT_FORMATS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "tests/support/support.h"  // IWYU pragma: export
#include "xla/io/io.h"              // IWYU pragma: export

namespace xla::test {

// From text such as "f32[2] {1, 2}", which must be valid.
Literal LiteralOf(absl::string_view text);

// The elements in index order, as the golden data records them.
std::string RowMajorHex(const LiteralBase& array);

std::vector<std::string> NamesIn(const io::Archive& archive);

// Reads and writes scratch files of one format.
class FormatTest : public testing::Test {
 protected:
  explicit FormatTest(absl::string_view format);

  // These three put `bytes` into a file named "input". The last gives each
  // entry as "NAME=TEXT", joined by "; ", or else the first error.
  absl::StatusOr<io::Archive> Open(absl::string_view bytes);
  absl::StatusOr<Literal> Load(absl::string_view bytes);
  std::string Contents(absl::string_view bytes);

  // The bytes of the file.
  absl::StatusOr<std::string> Save(const io::Archive& archive) const;
  absl::StatusOr<std::string> Save(absl::string_view literal_text) const;

  // Each shorter start of the valid file `bytes` gives an error with its name.
  void ExpectEveryCutIsRefused(absl::string_view bytes);

  // Changing any one byte gives values or such an error.
  void ExpectDamageIsSurvived(absl::string_view bytes);

  io::ReadOptions options_;
  io::WriteOptions write_options_;
  std::vector<std::string> warnings_;

 private:
  absl::StatusOr<std::string> ReadAll(absl::string_view bytes);
};

}  // namespace xla::test

#endif  // TESTS_SUPPORT_FORMATS_H_
