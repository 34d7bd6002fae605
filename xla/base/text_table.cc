#include "xla/base/text_table.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"

namespace xla::internal {
namespace {

// A wider cell pushes the rest of its own row along, and no other.
constexpr size_t kWidestColumn = 60;

// In characters of UTF-8.
size_t Width(const std::string& text) {
  return absl::c_count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

}  // namespace

std::string TextTable::ToString() const {
  std::vector<size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (const size_t width = Width(row[i]); width <= kWidestColumn) {
        widths[i] = std::max(widths[i], width);
      }
    }
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string pad(widths[i] - std::min(widths[i], Width(row[i])),
                            ' ');
      line += (alignment_[i] == '<' ? row[i] + pad : pad + row[i]) + "  ";
    }
    absl::StripTrailingAsciiWhitespace(&line);
    text += line + "\n";
  }
  return text;
}

}  // namespace xla::internal
