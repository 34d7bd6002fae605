#include "xla/tensorflow/internal/bundle_names.h"

#include <cstdint>

#include "absl/numeric/bits.h"
#include "absl/numeric/int128.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "re2/re2.h"
#include "xla/base/checked_math.h"

namespace xla::internal {
namespace {

// Keys are coded so that their bytes sort as their contents do.

void AppendBigEndian(absl::uint128 value, int bytes, std::string& key) {
  while (bytes-- > 0) key += static_cast<char>(value >> (8 * bytes));
}

// The number of bytes, then the bytes.
void AppendUnsigned(uint64_t value, std::string& key) {
  const int bytes = DivideRoundingUp(absl::bit_width(value), 8);
  key += static_cast<char>(bytes);
  AppendBigEndian(value, bytes, key);
}

// As many leading ones as the code has bytes, then a zero. A negative number is
// the complement of its complement's code.
void AppendSigned(int64_t value, std::string& key) {
  const auto magnitude = static_cast<uint64_t>(value < 0 ? ~value : value);
  const int bytes = absl::bit_width(magnitude) / 7 + 1;
  const absl::uint128 ones = (absl::uint128(1) << bytes) - 1;
  const absl::uint128 code = ones << (7 * bytes) | magnitude;
  AppendBigEndian(value < 0 ? ~code : code, bytes, key);
}

// The bytes 00 and ff are followed by their complement, and 00 01 is the end.
void AppendString(absl::string_view text, std::string& key) {
  for (const char byte : text) {
    key += byte;
    if (byte == '\0' || byte == '\xff') key += static_cast<char>(~byte);
  }
  key.append("\0\1", 2);
}

}  // namespace

std::string IndexPath(absl::string_view prefix) {
  return absl::StrCat(prefix, ".index");
}

std::string ShardPath(absl::string_view prefix, int shard, int shard_count) {
  return absl::StrFormat("%s.data-%05d-of-%05d", prefix, shard, shard_count);
}

std::string CheckpointPrefix(absl::string_view path) {
  static const LazyRE2 kSuffix = {R"(\.(index|data-\d{5}-of-\d{5})$)"};
  std::string prefix(path);
  RE2::Replace(&prefix, *kSuffix, "");
  return prefix;
}

std::string SliceKey(absl::string_view name, const TensorSlice& slice) {
  std::string key;
  AppendUnsigned(0, key);
  AppendString(name, key);
  AppendUnsigned(slice.dims(), key);
  for (const TensorSlice::Extent& extent : slice.extents()) {
    AppendSigned(extent.start, key);
    AppendSigned(extent.length, key);
  }
  return key;
}

}  // namespace xla::internal
