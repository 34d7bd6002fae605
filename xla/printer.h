// A sink for text, so that one routine can print into a string, a cord or a
// stream of the caller's own:
//
//   StringPrinter printer;
//   shape.Print(&printer);
//   std::string text = std::move(printer).ToString();

#ifndef XLA_PRINTER_H_
#define XLA_PRINTER_H_

#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace xla {

class Printer {
 public:
  virtual ~Printer() = default;

  // Takes anything that absl::StrCat takes.
  virtual void Append(const absl::AlphaNum& text) = 0;

  // "{1,2}", after a comma if asked.
  virtual void AppendInt64List(absl::Span<const int64_t> list,
                               bool leading_comma) {
    Append(absl::StrCat(leading_comma ? ",{" : "{", absl::StrJoin(list, ","),
                        "}"));
  }
};

class StringPrinter : public Printer {
 public:
  void Append(const absl::AlphaNum& text) override {
    text_.append(text.data(), text.size());
  }
  std::string ToString() && { return std::move(text_); }

 private:
  std::string text_;
};

class CordPrinter : public Printer {
 public:
  void Append(const absl::AlphaNum& text) override {
    text_.Append(text.Piece());
  }
  absl::Cord ToCord() && { return std::move(text_); }

 private:
  absl::Cord text_;
};

// Appends each argument in turn.
template <typename... Pieces>
void AppendCat(Printer* printer, const Pieces&... pieces) {
  (printer->Append(pieces), ...);
}

// Calls `print(printer, item)` for each item, with `separator` between them.
template <typename Iterator, typename PrintItem>
void AppendJoin(Printer* printer, Iterator begin, Iterator end,
                absl::string_view separator, PrintItem&& print) {
  for (Iterator item = begin; item != end; ++item) {
    if (item != begin) printer->Append(separator);
    print(printer, *item);
  }
}

template <typename Range, typename PrintItem>
void AppendJoin(Printer* printer, const Range& items,
                absl::string_view separator, PrintItem&& print) {
  AppendJoin(printer, std::begin(items), std::end(items), separator, print);
}

template <typename Range>
void AppendJoin(Printer* printer, const Range& items,
                absl::string_view separator) {
  AppendJoin(printer, items, separator,
             [](Printer* out, const auto& item) { out->Append(item); });
}

}  // namespace xla

#endif  // XLA_PRINTER_H_
