// The small helpers that XLA code expects from this header: errors
// (util_errors.h), lists of dimensions (util_index.h), integer arithmetic
// (util_math.h), the bits of floats (util_float.h), logging (util_logging.h),
// and the few for text, padding and bytes below.
//
//   RoundUpTo(13, 8);         // 16
//   Product({2, 3, 5});       // 30
//   VectorString({2, 3, 5});  // "(2, 3, 5)"

#ifndef XLA_UTIL_H_
#define XLA_UTIL_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"  // IWYU pragma: export
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "google/protobuf/message.h"
#include "xla/base/logging.h"
#include "xla/status_macros.h"  // IWYU pragma: export
#include "xla/types.h"          // IWYU pragma: export
#include "xla/util_errors.h"    // IWYU pragma: export
#include "xla/util_float.h"     // IWYU pragma: export
#include "xla/util_index.h"     // IWYU pragma: export
#include "xla/util_logging.h"   // IWYU pragma: export
#include "xla/util_math.h"      // IWYU pragma: export
#include "xla/xla_data.pb.h"    // IWYU pragma: export

// As in tsl/platform/protobuf.h, which is slow to compile.
namespace tsl {
namespace protobuf = ::google::protobuf;  // NOLINT(misc-unused-alias-decls)
}  // namespace tsl

namespace xla {

// "1, 2, 3", between `prefix` and `suffix`.
template <typename Container = std::initializer_list<int64_t>>
std::string CommaSeparatedString(const Container& items,
                                 const char* prefix = "",
                                 const char* suffix = "") {
  return absl::StrCat(prefix, absl::StrJoin(items, ", "), suffix);
}

template <typename T>
std::string CommaSeparatedString(std::initializer_list<T> items,
                                 const char* prefix = "",
                                 const char* suffix = "") {
  return CommaSeparatedString(absl::Span<const T>(items), prefix, suffix);
}

// "(1, 2, 3)".
template <typename Container = std::initializer_list<int64_t>>
std::string VectorString(const Container& items) {
  return CommaSeparatedString(items, "(", ")");
}

// Strips the whitespace around each line and starts it with `indentation`.
std::string Reindent(absl::string_view text, absl::string_view indentation);

// Turns slashes, backslashes, square brackets and spaces into underscores.
std::string SanitizeFileName(std::string name);

// A rate such as "1.00GFLOP/s", or "1.00GTROP/s".
std::string HumanReadableNumFlops(double flops, double nanoseconds);
std::string HumanReadableNumTranscendentalOps(double count, double nanoseconds);

// A line for each field, even at its default value.
std::string PrintAllFields(const google::protobuf::Message& message);

PaddingConfig MakeNoPaddingConfig(int64_t rank);
// From the low and the high padding of each dimension.
PaddingConfig MakeEdgePaddingConfig(
    absl::Span<const std::pair<int64_t, int64_t>> edges);
bool HasInteriorPadding(const PaddingConfig& padding);

template <typename Derived, typename Base>
// NOLINTNEXTLINE(readability-identifier-naming): XLA's name.
std::unique_ptr<Derived> unique_ptr_down_cast(std::unique_ptr<Base> pointer) {
  return std::unique_ptr<Derived>(static_cast<Derived*>(pointer.release()));
}

// Views elements as their bytes, and back.
template <typename T>
absl::Span<const uint8_t> CastToByteSlice(absl::Span<const T> elements) {
  return {reinterpret_cast<const uint8_t*>(elements.data()),
          sizeof(T) * elements.size()};
}
template <typename T>
absl::Span<const T> CastByteSlice(absl::Span<const uint8_t> bytes) {
  CHECK(bytes.size() % sizeof(T) == 0) << "CastByteSlice: " << bytes.size()
                                       << " bytes, elements of " << sizeof(T);
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// Converts `count` elements. Strides count elements.
template <typename To, typename From>
void StridedCopy(To* to, int64_t to_stride, const From* from,
                 int64_t from_stride, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    to[i * to_stride] = static_cast<To>(from[i * from_stride]);
  }
}

// Erases the first `value`; an error if there is none.
template <typename T>
absl::Status EraseElementFromVector(std::vector<T>* elements, const T& value) {
  const auto found = std::find(elements->begin(), elements->end(), value);
  if (found == elements->end()) {
    return absl::InternalError("the element to erase is not in the vector");
  }
  elements->erase(found);
  return absl::OkStatus();
}

// Between one element to a byte, in its low bits, and elements of 1, 2, 4 or 6
// `bits` side by side, the first in the lowest bits of a byte. The unpacked
// span gives the count, and the packed one must be long enough for it.
void PackIntN(int bits, absl::Span<const char> unpacked,
              absl::Span<char> packed);
void UnpackIntN(int bits, absl::Span<const char> packed,
                absl::Span<char> unpacked);
template <size_t kBits>
void PackIntN(absl::Span<const char> unpacked, absl::Span<char> packed) {
  PackIntN(kBits, unpacked, packed);
}
template <size_t kBits>
void UnpackIntN(absl::Span<const char> packed, absl::Span<char> unpacked) {
  UnpackIntN(kBits, packed, unpacked);
}

}  // namespace xla

#endif  // XLA_UTIL_H_
