#include "xla/io/internal/elements.h"

#include <string>

#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/literal/literal_bits.h"
#include "xla/literal/literal_view.h"

namespace xla::internal {
namespace {

ArrayView Reversed(const ArrayView& view) {
  return view.Transpose(
      LayoutUtil::MakeDescendingLayout(view.extents.size()).minor_to_major());
}

}  // namespace

bool LiesRowMajor(const Shape& array) {
  return ViewOf(array, nullptr).IsRowMajor();
}

bool LiesColumnMajor(const Shape& array) {
  return Reversed(ViewOf(array, nullptr)).IsRowMajor();
}

absl::StatusOr<Elements> Elements::Of(const io::Entry& entry,
                                      bool column_major) {
  TF_RETURN_IF_ERROR(entry.shape().status());
  const Shape& shape = *entry.shape();
  if (!shape.IsArray()) {
    return absl::InvalidArgumentError(Abbreviated(shape.ToString()) +
                                      " is not one array of elements");
  }
  Elements elements;
  elements.column_major_ = column_major;
  if (column_major ? LiesColumnMajor(shape) : LiesRowMajor(shape)) {
    TF_ASSIGN_OR_RETURN(elements.bytes_, entry.source()->PlainBytes());
  }
  if (!elements.bytes_) {
    TF_ASSIGN_OR_RETURN(elements.values_, ValuesOf(entry));
  }
  return elements;
}

int64_t Elements::size() const {
  if (bytes_) return bytes_->size();
  const ArrayView view = ViewOf(*values_);
  return view.count() * view.element_bytes;
}

absl::Status Elements::WriteTo(ByteSink sink) const {
  if (bytes_) return bytes_->ForEachBlock(sink);
  const ArrayView view = ViewOf(*values_);
  absl::Status status;
  std::string preds;
  ForEachRun(column_major_ ? Reversed(view) : view,
             [&](const char* run, int64_t count) {
               absl::string_view bytes(run, count * view.element_bytes);
               if (view.type == PRED) {
                 TidyElements(PRED, preds.assign(run, count).data(), count);
                 bytes = preds;
               }
               status = sink(bytes);
               return status.ok();
             });
  return status;
}

}  // namespace xla::internal
