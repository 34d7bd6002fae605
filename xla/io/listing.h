// The table of an archive's entries that `xlit info` prints:
//
//   std::cout << io::ListEntries(model).text;

#ifndef XLA_IO_LISTING_H_
#define XLA_IO_LISTING_H_

#include <string>

#include "absl/status/status.h"
#include "xla/io/archive.h"

namespace xla::io {

struct ListingOptions {
  // Reads every array, to add its range, mean and counts of NaN and infinity.
  // The arrays in a tuple then get rows of their own.
  bool statistics = false;
  // A JSON list with an object for each row, in place of the table.
  bool json = false;
};

struct Listing {
  std::string text;
  // Why the first entry whose values were wanted could not be read. Its row
  // says the same, and the other rows are complete.
  absl::Status status;
};

Listing ListEntries(const Archive& archive, const ListingOptions& options = {});

}  // namespace xla::io

#endif  // XLA_IO_LISTING_H_
