// What a file of any format is once it is open: a list of named entries, each
// with a shape, whose values are read on demand.
//
//   TF_ASSIGN_OR_RETURN(io::Archive model, io::Open("model.safetensors"));
//   for (const io::Entry& entry : model.entries) {
//     TF_ASSIGN_OR_RETURN(Literal values, entry.Read());
//   }
//
// Entries are cheap to copy and keep their file open. Several threads may read
// them at once. If the file shrinks or changes meanwhile, reading is an error.

#ifndef XLA_IO_ARCHIVE_H_
#define XLA_IO_ARCHIVE_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/literal.h"
#include "xla/tensor_slice.h"

namespace xla::internal {
class EntrySource;
class Origin;
struct StoredForm;
}  // namespace xla::internal

namespace xla::io {

// Text that a format keeps beside the values.
using Metadata = std::map<std::string, std::string>;

enum class EntryKind : uint8_t {
  // An array or a tuple, and nothing more.
  kArray,
  // Stored bytes that read as an array but hold more, such as a PNG image.
  kEncoded,
  // Stored bytes that no literal can hold, such as strings or records.
  kOpaque,
  // Listed by the file, but neither its values nor its bytes can be had. Its
  // shape may be known.
  kDamaged,
};

class Entry {
 public:
  // An entry in memory, to be saved.
  Entry(std::string name, Literal literal);

  // The same without a copy. `literal` must outlive the entry and its copies.
  static Entry Borrow(std::string name, const LiteralBase& literal);

  // A damaged entry. It does not stop the others from being read.
  static Entry Unreadable(std::string name, absl::Status reason);

  // Damage that only a checksum shows is found when the entry is read.
  EntryKind kind() const;

  // Empty in a format that holds a single nameless value.
  const std::string& name() const { return name_; }
  void set_name(std::string name) { name_ = std::move(name); }

  // With the layout that Read() gives; or why the entry has no values.
  const absl::StatusOr<Shape>& shape() const { return shape_; }

  const Metadata& metadata() const { return metadata_; }
  Metadata& metadata() { return metadata_; }

  // The second form spares a copy if the values are in memory already.
  absl::StatusOr<Literal> Read() const&;
  absl::StatusOr<Literal> Read() &&;

  // The values, with no copy where the format allows. This is the only call
  // that maps a file into memory. If another program shortens the file while
  // the view lives, touching the lost part raises SIGBUS.
  absl::StatusOr<std::shared_ptr<const LiteralBase>> View() const;

  // Parts of an array, within its dynamic sizes. Only they are held in memory,
  // but the first call reads all that a checksum covers.
  absl::StatusOr<Literal> Read(const TensorSlice& slice) const;
  absl::StatusOr<std::vector<Literal>> ReadSlices(
      absl::Span<const TensorSlice> slices) const;

  // A member of a tuple, named as in "result{2}".
  absl::StatusOr<Entry> Member(const ShapeIndex& index) const;

  // The bytes of an encoded or opaque entry, without the format's framing. For
  // an array, its elements: row-major, little-endian and a byte or more each.
  absl::StatusOr<std::string> StoredBytes() const;

  // For formats, in xla/io/internal/entry_source.h.
  Entry(std::string name, absl::StatusOr<Shape> shape,
        std::shared_ptr<internal::EntrySource> source,
        std::shared_ptr<const internal::StoredForm> stored = nullptr);
  const std::shared_ptr<internal::EntrySource>& source() const {
    return source_;
  }
  const internal::StoredForm* stored() const { return stored_.get(); }

 private:
  std::string name_;
  absl::StatusOr<Shape> shape_;
  Metadata metadata_;
  std::shared_ptr<internal::EntrySource> source_;  // Null without a shape.
  std::shared_ptr<const internal::StoredForm> stored_;
};

struct Archive {
  std::vector<Entry> entries;
  Metadata metadata;

  // Open() sets these: what messages call the file, and its format's name.
  std::string name;
  std::string format;
  // And whether any entry is compressed, as WriteOptions::compress asks for.
  bool compressed = false;

  // What else the file holds, as opaque entries whose names are in parentheses:
  // the graph of a log, the instructions of a module, the other files of a
  // folder. They are compared like entries, and saved where the format can.
  std::vector<Entry> extras;

  // Whether the location named the one entry that the archive has.
  bool is_picked = false;

  // What picking or transforming has left out of the file, in words; or empty.
  // Such an archive is not saved over the file that it came from.
  std::string left_out;

  // The files that Open() read, and its warnings. Null for any other archive.
  std::shared_ptr<internal::Origin> origin;

  // The error lists names that there are.
  absl::StatusOr<Entry> Find(absl::string_view entry_name) const;

  // An error unless there is exactly one.
  absl::StatusOr<Entry> OnlyEntry() &&;

  // "FILE:NAME", or "FILE" for a nameless entry; safe to print.
  std::string Describe(const Entry& entry) const;
};

}  // namespace xla::io

#endif  // XLA_IO_ARCHIVE_H_
