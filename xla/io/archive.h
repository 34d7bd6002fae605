// What a file of any format is once it is open: a list of named entries, each
// with a shape, whose values are read on demand.
//
//   TF_ASSIGN_OR_RETURN(io::Archive model, io::Open("model.safetensors"));
//   for (const io::Entry& entry : model.entries) {
//     TF_ASSIGN_OR_RETURN(Literal values, entry.Read());
//   }
//
// Entries are cheap to copy and keep their file open. Several threads may read
// them at once.

#ifndef XLA_IO_ARCHIVE_H_
#define XLA_IO_ARCHIVE_H_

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
}  // namespace xla::internal

namespace xla::io {

// Text that a format keeps beside the values.
using Metadata = std::map<std::string, std::string>;

class Entry {
 public:
  // An entry in memory, to be saved.
  Entry(std::string name, Literal literal);

  // The same without a copy. `literal` must outlive the entry and its copies.
  static Entry Borrow(std::string name, const LiteralBase& literal);

  // One that the file lists but that cannot be a literal, such as a tensor of
  // strings. It does not stop the others from being read.
  static Entry Unreadable(std::string name, absl::Status reason);

  // For formats.
  Entry(std::string name, Shape shape,
        std::shared_ptr<internal::EntrySource> source);

  // Empty in a format that holds a single nameless value.
  const std::string& name() const { return name_; }
  void set_name(std::string name) { name_ = std::move(name); }

  // With the layout that Read() gives; or why the entry is unreadable.
  const absl::StatusOr<Shape>& shape() const { return shape_; }

  const Metadata& metadata() const { return metadata_; }
  Metadata& metadata() { return metadata_; }

  // The second form spares a copy if the values are in memory already.
  absl::StatusOr<Literal> Read() const&;
  absl::StatusOr<Literal> Read() &&;

  // The values, with no copy where the format allows: they may lie in the
  // mapped file, which the pointer keeps open.
  absl::StatusOr<std::shared_ptr<const LiteralBase>> View() const;

  // Parts of an array, within its dynamic sizes. A format that can seek touches
  // only their bytes, and one that cannot makes a single pass for all of them.
  absl::StatusOr<Literal> Read(const TensorSlice& slice) const;
  absl::StatusOr<std::vector<Literal>> ReadSlices(
      absl::Span<const TensorSlice> slices) const;

  // A member of a tuple, named as in "result{2}".
  absl::StatusOr<Entry> Member(const ShapeIndex& index) const;

 private:
  Entry() = default;

  std::string name_;
  absl::StatusOr<Shape> shape_;
  Metadata metadata_;
  std::shared_ptr<internal::EntrySource> source_;
};

struct Archive {
  std::vector<Entry> entries;
  Metadata metadata;

  // Open() sets these: what messages call the file, and its format's name.
  std::string name;
  std::string format;
  // And whether any entry is compressed, as WriteOptions::compress asks for.
  bool compressed = false;

  // The error lists names that there are.
  absl::StatusOr<Entry> Find(absl::string_view entry_name) const;

  // An error unless there is exactly one.
  absl::StatusOr<Entry> OnlyEntry() &&;

  // "FILE:NAME", or "FILE" for a nameless entry; safe to print.
  std::string Describe(const Entry& entry) const;
};

}  // namespace xla::io

#endif  // XLA_IO_ARCHIVE_H_
