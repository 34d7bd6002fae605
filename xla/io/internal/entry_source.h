// Where the values of an io::Entry come from. A format overrides Read, and the
// others where it can do better than to read everything.

#ifndef XLA_IO_INTERNAL_ENTRY_SOURCE_H_
#define XLA_IO_INTERNAL_ENTRY_SOURCE_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/io/archive.h"

namespace xla::internal {

// Errors name the file and the entry. Const functions must be thread-safe.
class EntrySource {
 public:
  virtual ~EntrySource() = default;

  virtual absl::StatusOr<Literal> Read() const = 0;

  // The last use of the source, which may give its values away.
  virtual absl::StatusOr<Literal> Take() { return Read(); }

  virtual absl::StatusOr<std::shared_ptr<const LiteralBase>> View() const;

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

// "FILE:NAME", as a message about an entry starts.
std::string EntryContext(absl::string_view file_name,
                         absl::string_view entry_name);

// An entry that calls `read` each time that its values are wanted.
io::Entry LazyEntry(std::string name, Shape shape,
                    std::function<absl::StatusOr<Literal>()> read);

// `entry`, or else an unreadable one that keeps its error.
io::Entry EntryOrUnreadable(std::string name, absl::StatusOr<io::Entry> entry);

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_ENTRY_SOURCE_H_
