// The two FlatBuffers tables of tensor.fbs, to and from bytes.
//
// FlatBuffers' own library is not used. Its Bazel module does not resolve on
// Bazel 9.0.0, and would bring gRPC, Go and Node.js to every user of xlit.

#ifndef XLA_IO_INTERNAL_TK_TK_TABLES_H_
#define XLA_IO_INTERNAL_TK_TK_TABLES_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace xla::internal {

// The limit of FlatBuffers.
inline constexpr int64_t kMaxTkBytes = (int64_t{1} << 31) - 2;

// A Tensor or a TensorMap. An absent number is 0.
struct TkTable {
  std::optional<absl::string_view> name = {};
  std::optional<absl::string_view> info = {};
  uint32_t shape = 0;
  uint32_t size = 0;
  // The bytes of a tensor's floats, or of a map's offsets to its tensors.
  std::optional<absl::string_view> items = {};

  int64_t count() const { return items ? items->size() / 4 : 0; }
};

enum class TkKind { kTensor, kMap };

// Checks every offset before it follows it. The results point into the file.
class TkReader {
 public:
  explicit TkReader(absl::string_view file) : file_(file) {}

  // Nothing if a part of the root, or of one of its tensors, is out of place.
  std::optional<TkTable> Root(TkKind kind);

  // Of a `map` that Root has given.
  TkTable TensorOf(const TkTable& map, int64_t index);

  // Where the last part ends that has been read.
  size_t end() const { return end_; }

 private:
  // After a failure these give zeros or empty text, and clear ok_.
  absl::string_view Bytes(int64_t at, int64_t size);
  template <typename T>
  T Number(int64_t at);
  int64_t Follow(int64_t at);
  absl::string_view Vector(int64_t at, int item_bytes);
  TkTable Table(int64_t at, TkKind kind);

  absl::string_view file_;
  size_t end_ = 0;
  bool ok_ = true;
};

// Writes front to back, since offsets point forwards.
class TkWriter {
 public:
  // Where the offset of the root belongs.
  static constexpr size_t kRoot = 0;

  // `room` is at least the final size.
  explicit TkWriter(size_t room);

  // Adds `table` with `count` items, and puts its offset at `slot`. Returns
  // where the items belong, which the caller fills in.
  size_t Add(size_t slot, TkKind kind, const TkTable& table, int64_t count);

  std::string& bytes() { return bytes_; }

 private:
  void Append(uint32_t word);
  void PointHere(size_t slot);

  std::string bytes_;
};

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_TK_TK_TABLES_H_
