// Loads and saves literals in every format that xlit knows:
//
//   TF_ASSIGN_OR_RETURN(Literal bias, io::Load("model.safetensors:bias"));
//   TF_RETURN_IF_ERROR(io::Save(bias, "bias.npy"));
//
// A location is a path, or "-" for standard input or output. `PATH:NAME` picks
// an entry, and a shape index after the name picks a member of a tuple, as in
// `run.snapshot.pb:result{2}` or `pair.pb:{0}`. A path that exists wins over
// that syntax. Any format of a single file may be gzipped. A folder has the
// entries of its files, as in `dump:layer2/out`.
//
// Reading is strict: a file gives the values that it holds or an error that
// names it, never a guess. docs/formats.md describes each format.

#ifndef XLA_IO_IO_H_
#define XLA_IO_IO_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/io/archive.h"  // IWYU pragma: export
#include "xla/io/options.h"  // IWYU pragma: export
#include "xla/literal.h"

namespace xla::io {

// All entries of the file, or only the one that `location` picks.
absl::StatusOr<Archive> Open(absl::string_view location,
                             const ReadOptions& options = {});

// The entry that `location` picks, or the file's only one.
absl::StatusOr<Entry> OpenEntry(absl::string_view location,
                                const ReadOptions& options = {});

// The values of that entry.
absl::StatusOr<Literal> Load(absl::string_view location,
                             const ReadOptions& options = {});

// Replaces the file in one step, so that a failure leaves the old one whole.
// Entries are read one at a time. No value is converted: if the format cannot
// hold one, the error names a format that can.
//
// Saving one value to `PATH:NAME` keeps all else in the file, also when several
// threads or processes do so at once. That, and saving an archive over the file
// that it came from, is refused if any other part of the file would be lost.
absl::Status Save(const LiteralBase& literal, absl::string_view location,
                  const WriteOptions& options = {});
absl::Status Save(const Archive& archive, absl::string_view location,
                  const WriteOptions& options = {});

std::vector<std::string> FormatNames();

}  // namespace xla::io

#endif  // XLA_IO_IO_H_
