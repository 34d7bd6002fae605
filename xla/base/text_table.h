// Lines up columns of text for a terminal.

#ifndef XLA_BASE_TEXT_TABLE_H_
#define XLA_BASE_TEXT_TABLE_H_

#include <string>
#include <utility>
#include <vector>

namespace xla::internal {

class TextTable {
 public:
  // A '<' or '>' for each column, which is then flush left or flush right.
  explicit TextTable(std::string alignment)
      : alignment_(std::move(alignment)) {}

  // A row may be short of cells.
  void AddRow(std::vector<std::string> cells) {
    rows_.push_back(std::move(cells));
  }

  // Columns are two spaces apart, and no line ends in a space.
  std::string ToString() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace xla::internal

#endif  // XLA_BASE_TEXT_TABLE_H_
