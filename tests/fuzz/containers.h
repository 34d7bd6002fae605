// Random changes rarely get past a checksum or a table of offsets. So an input
// may be a list of parts, which these functions wrap in a sound container.

#ifndef TESTS_FUZZ_CONTAINERS_H_
#define TESTS_FUZZ_CONTAINERS_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace xla::fuzz {

using Parts = std::vector<absl::string_view>;

// Splits at each "<part>", as seeds.py joins. There is at least one.
Parts SplitParts(absl::string_view input);

void WriteScratch(absl::string_view name, absl::string_view bytes);

std::string Gzipped(absl::string_view bytes);

// From names and contents in turn.
std::string ZipArchive(const Parts& parts, bool compress);

std::string SafetensorsFile(absl::string_view header, absl::string_view data);

// A record for each part.
std::string EventFile(const Parts& parts);

// From the bytes of the data file, then keys and values in turn. Entries get
// the checksum of the data that they point at.
std::string CheckpointIndex(const Parts& parts);

// Mends the checksums of a table that has one block of rows.
std::string WithBlockChecksums(absl::string_view table);

}  // namespace xla::fuzz

#endif  // TESTS_FUZZ_CONTAINERS_H_
