// What lies behind an io::Entry: where its values come from, and for an encoded
// or opaque one, how it is stored.

#ifndef XLA_IO_INTERNAL_ENTRY_SOURCE_H_
#define XLA_IO_INTERNAL_ENTRY_SOURCE_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/base/input_file.h"
#include "xla/io/archive.h"

namespace xla::internal {

// A format overrides Read, and the others where it can do better than to read
// everything. Errors name the file and the entry. Const functions must be
// thread-safe.
class EntrySource {
 public:
  virtual ~EntrySource() = default;

  virtual absl::StatusOr<Literal> Read() const = 0;

  // Why no read can succeed, if that is known without trying one.
  virtual absl::Status Damage() const { return absl::OkStatus(); }

  // The last use of the source, which may give its values away.
  virtual absl::StatusOr<Literal> Take() { return Read(); }

  // Read, without a copy of values that are in memory already.
  virtual absl::StatusOr<std::shared_ptr<const LiteralBase>> Values() const;

  // The same, but it may map a file. Only io::Entry::View calls it.
  virtual absl::StatusOr<std::shared_ptr<const LiteralBase>> View() const {
    return Values();
  }

  // The part of a file that has the very bytes of the literal, if there is one.
  // Its checksum is verified.
  virtual absl::StatusOr<std::optional<InputFile>> PlainBytes() const {
    return std::nullopt;
  }

  // The entry is a static array, and the boxes lie within it. Each result has
  // the entry's order of dimensions.
  virtual absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const;

 protected:
  // ReadBoxes for a source that has a way to read one box.
  static absl::StatusOr<std::vector<Literal>> ReadEach(
      absl::Span<const Box> boxes,
      absl::FunctionRef<absl::StatusOr<Literal>(const Box&)> read);
};

// Enough to compare an entry without understanding it, and to write it again.
// Two are equal if their encodings, descriptions and data are.
struct StoredForm {
  // A constant. The formats that list it in Format::carries can write it.
  absl::string_view encoding;
  std::function<absl::StatusOr<InputFile>()> data;
  // What the data means, such as a dtype and a shape.
  std::string description = {};
  // Whatever else those formats need.
  std::string header = {};
  // What an encoded entry holds beyond its array, for comparisons. Opaque bytes
  // always count; an array, such as a histogram's sums, if both sides have one.
  std::shared_ptr<const io::Entry> surplus = {};
};

// Two encodings that no format writes: that of a file which lies in an opened
// folder, and that of an encoded entry which was given another element type.
inline constexpr absl::string_view kOtherFile = "file";
inline constexpr absl::string_view kReinterpreted = "reinterpreted";

// For StoredForm::data.
inline std::function<absl::StatusOr<InputFile>()> DataIn(InputFile file) {
  return [file = std::move(file)] { return file; };
}

// "FILE:NAME", as a message about an entry starts.
std::string EntryContext(absl::string_view file_name,
                         absl::string_view entry_name);

// What the library itself reads an entry with: never a mapped file.
absl::StatusOr<std::shared_ptr<const LiteralBase>> ValuesOf(
    const io::Entry& entry);

// An entry that calls `read` each time that its values are wanted.
io::Entry LazyEntry(std::string name, Shape shape,
                    std::function<absl::StatusOr<Literal>()> read);

// A damaged entry whose shape is known, such as one whose data file is missing.
io::Entry LostEntry(std::string name, Shape shape, absl::Status reason);

// Why an opaque or damaged entry has no values; OK for any other.
absl::Status WhyNoValues(const io::Entry& entry);

// A member of `tuple`, without a copy. `index` must be valid.
io::Entry MemberEntry(std::string name,
                      const std::shared_ptr<const LiteralBase>& tuple,
                      const ShapeIndex& index);

// `shape` as a literal of it has it, for an entry that is listed before it is
// read. Fails if there can be no such literal.
absl::StatusOr<Shape> ShapeOfLiteral(const Shape& shape);

// `array`, as what is read from `stored`.
io::Entry EncodedEntry(const io::Entry& array, StoredForm stored);

// `reason` says why it is no array. It is Unimplemented unless an option would
// make it one.
io::Entry OpaqueEntry(std::string name, absl::Status reason, StoredForm stored);

// An opaque entry named "(WHAT)", for io::Archive::extras or a surplus.
io::Entry ExtraEntry(absl::string_view file_name, absl::string_view what,
                     StoredForm stored);

// `entry`, or else a damaged one that keeps its error.
io::Entry EntryOrUnreadable(std::string name, absl::StatusOr<io::Entry> entry);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_ENTRY_SOURCE_H_
