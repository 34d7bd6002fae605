#include "xla/mlir/internal/attribute_writer.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_errors.h"
#include "xla/literal/literal_view.h"
#include "xla/mlir/internal/types.h"
#include "xla/numeric/number_text.h"

namespace xla::internal::mlir_text {
namespace {

// Elements are tidied and written this many at a time.
constexpr int64_t kBatch = 8192;

// MLIR wants a point in every float, and the bits of one that is not finite.
void AppendNumber(const ElementType& type, const char* element,
                  std::string& out) {
  uint64_t bits = 0;
  std::memcpy(&bits, element, type.bytes);
  if (type.is_float() &&
      (type.format.IsNan(bits) || type.format.IsInfinite(bits))) {
    absl::StrAppendFormat(&out, "0x%0*X", 2 * type.bytes, bits);
    return;
  }
  std::string text = FormatElement(type.type, element);
  if (type.is_float() && text.find('.') == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  out += text;
}

void AppendElement(const ElementType& type, const char* element,
                   std::string& out) {
  if (!type.is_complex()) return AppendNumber(type, element, out);
  const ElementType& part = ElementTypeOf(type.part_type());
  out += '(';
  AppendNumber(part, element, out);
  out += ',';
  AppendNumber(part, element + part.bytes, out);
  out += ')';
}

// Calls `visit` on the elements in order, with their unused bits clear.
bool ForEachBatch(const ArrayView& view,
                  absl::FunctionRef<bool(absl::string_view)> visit) {
  std::string batch;
  return ForEachRun(view, [&](const char* run, int64_t count) {
    for (int64_t done = 0; done < count; done += kBatch) {
      const int64_t size = std::min(kBatch, count - done);
      batch.assign(run + done * view.element_bytes, size * view.element_bytes);
      TidyElements(view.type, batch.data(), size);
      if (!visit(batch)) return false;
    }
    return true;
  });
}

// The one element that all are, or else empty.
std::string SplatOf(const ArrayView& view) {
  const size_t width = view.element_bytes;
  std::string first;
  const bool is_splat = ForEachBatch(view, [&](absl::string_view batch) {
    if (first.empty()) first = std::string(batch.substr(0, width));
    return batch.substr(0, width) == first &&
           batch.substr(width) == batch.substr(0, batch.size() - width);
  });
  return is_splat ? first : "";
}

absl::Status WriteHex(const ArrayView& view, ByteSink sink) {
  constexpr char kDigits[] = "0123456789ABCDEF";
  absl::Status status = sink("\"0x");
  std::string text;
  ForEachBatch(view, [&](absl::string_view batch) {
    text.resize(2 * batch.size());
    char* out = text.data();
    for (const uint8_t byte : batch) {
      *out++ = kDigits[byte >> 4];
      *out++ = kDigits[byte & 15];
    }
    status.Update(sink(text));
    return status.ok();
  });
  return status.ok() ? sink("\"") : status;
}

absl::Status WriteLists(const ArrayView& view, ByteSink sink) {
  const ElementType& type = ElementTypeOf(view.type);
  const size_t rank = view.extents.size();
  DimensionVector index(rank);
  std::string text(rank, '[');
  absl::Status status;
  ForEachBatch(view, [&](absl::string_view batch) {
    for (; !batch.empty(); batch.remove_prefix(type.bytes)) {
      AppendElement(type, batch.data(), text);
      size_t open = rank;
      while (open > 0 && ++index[open - 1] == view.extents[open - 1]) {
        index[--open] = 0;
      }
      text.append(rank - open, ']');
      if (open > 0) text.append(", ").append(rank - open, '[');
    }
    status = sink(text);
    text.clear();
    return status.ok();
  });
  return status;
}

}  // namespace

absl::Status WriteAttribute(const LiteralBase& array, int64_t most_listed,
                            ByteSink sink) {
  if (!array.shape().IsArray()) {
    return Invalid("an attribute holds one array, not ", Brief(array.shape()));
  }
  if (!array.IsKnown()) return Invalid("the array has no known values");
  const ArrayView view = ViewOf(array);
  const ElementType& type = ElementTypeOf(view.type);
  std::string start = "dense<";
  const std::string splat = SplatOf(view);
  if (!splat.empty()) AppendElement(type, splat.data(), start);
  TF_RETURN_IF_ERROR(sink(start));
  if (splat.empty() && view.count() > 0) {
    TF_RETURN_IF_ERROR(view.count() > most_listed && type.bits > 1
                           ? WriteHex(view, sink)
                           : WriteLists(view, sink));
  }
  return sink(absl::StrCat("> : ", TensorTypeOf(view.type, view.extents)));
}

}  // namespace xla::internal::mlir_text
