// A table starts with the distance back to its vtable. That holds its own size,
// the table's size, and the place in the table of each field, or 0. A field is
// a number, or an offset from itself to a count and that many items.

#include "xla/io/internal/tk/tk_tables.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "xla/numeric/unaligned.h"

namespace xla::internal {

absl::string_view TkReader::Bytes(int64_t at, int64_t size) {
  ok_ = ok_ && at >= 0 && at + size <= static_cast<int64_t>(file_.size());
  if (!ok_) return {};
  end_ = std::max<size_t>(end_, at + size);
  return file_.substr(at, size);
}

template <typename T>
T TkReader::Number(int64_t at) {
  ok_ = ok_ && at % sizeof(T) == 0;
  const absl::string_view bytes = Bytes(at, sizeof(T));
  return ok_ ? LoadUnaligned<T>(bytes.data()) : 0;
}

int64_t TkReader::Follow(int64_t at) {
  const auto offset = Number<int32_t>(at);
  ok_ = ok_ && offset > 0;
  return at + offset;
}

absl::string_view TkReader::Vector(int64_t at, int item_bytes) {
  const int64_t start = Follow(at);
  const int64_t size = int64_t{Number<uint32_t>(start)} * item_bytes;
  // Text ends in a NUL.
  if (item_bytes == 1 && Number<char>(start + 4 + size) != 0) ok_ = false;
  return Bytes(start + 4, size);
}

TkTable TkReader::Table(int64_t at, TkKind kind) {
  const int64_t vtable = at - Number<int32_t>(at);
  const int vtable_bytes = Number<uint16_t>(vtable);
  ok_ = ok_ && vtable_bytes % 2 == 0;
  Bytes(vtable, vtable_bytes);
  if (vtable_bytes >= 4) Bytes(at, Number<uint16_t>(vtable + 2));
  const auto field = [&](int index) -> int64_t {
    const int place = 4 + 2 * index;
    return place < vtable_bytes ? Number<uint16_t>(vtable + place) : 0;
  };
  TkTable table;
  if (field(0) != 0) table.name = Vector(at + field(0), 1);
  if (field(1) != 0) table.info = Vector(at + field(1), 1);
  const int64_t items = field(kind == TkKind::kMap ? 2 : 4);
  if (items != 0) table.items = Vector(at + items, 4);
  if (kind == TkKind::kMap) return table;
  if (field(2) != 0) table.shape = Number<uint32_t>(at + field(2));
  if (field(3) != 0) table.size = Number<uint32_t>(at + field(3));
  return table;
}

std::optional<TkTable> TkReader::Root(TkKind kind) {
  const TkTable root = Table(Follow(0), kind);
  for (int64_t i = 0; ok_ && kind == TkKind::kMap && i < root.count(); ++i) {
    TensorOf(root, i);
  }
  return ok_ ? std::optional(root) : std::nullopt;
}

TkTable TkReader::TensorOf(const TkTable& map, int64_t index) {
  return Table(Follow(map.items->data() - file_.data() + 4 * index),
               TkKind::kTensor);
}

TkWriter::TkWriter(size_t room) {
  bytes_.reserve(room);
  Append(0);
}

void TkWriter::Append(uint32_t word) {
  bytes_.append(reinterpret_cast<const char*>(&word), sizeof(word));
}

void TkWriter::PointHere(size_t slot) {
  StoreUnaligned<uint32_t>(bytes_.size() - slot, &bytes_[slot]);
}

size_t TkWriter::Add(size_t slot, TkKind kind, const TkTable& table,
                     int64_t count) {
  const uint16_t table_bytes = kind == TkKind::kMap ? 16 : 24;
  const uint16_t name = table.name ? 4 : 0;
  const uint16_t info = table.info ? 8 : 0;
  // The last number pads it to whole words.
  const std::vector<uint16_t> vtable =
      kind == TkKind::kMap
          ? std::vector<uint16_t>{10, table_bytes, name, info, 12, 0}
          : std::vector<uint16_t>{14, table_bytes, name, info, 12, 16, 20, 0};
  bytes_.append(reinterpret_cast<const char*>(vtable.data()),
                2 * vtable.size());
  PointHere(slot);
  const size_t start = bytes_.size();
  Append(2 * vtable.size());
  bytes_.resize(start + table_bytes);
  if (kind == TkKind::kTensor) {
    StoreUnaligned(table.shape, &bytes_[start + 12]);
    StoreUnaligned(table.size, &bytes_[start + 16]);
  }
  for (const auto& [place, text] :
       {std::pair(name, table.name), std::pair(info, table.info)}) {
    if (!text) continue;
    PointHere(start + place);
    Append(text->size());
    bytes_.append(text->data(), text->size());
    bytes_.append(4 - text->size() % 4, '\0');
  }
  PointHere(start + table_bytes - 4);
  Append(count);
  const size_t items = bytes_.size();
  bytes_.resize(items + 4 * count);
  return items;
}

}  // namespace xla::internal
