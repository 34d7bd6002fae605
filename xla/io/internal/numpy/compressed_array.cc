#include "xla/io/internal/numpy/compressed_array.h"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/stored_array.h"

namespace xla::internal {
namespace {

constexpr int64_t kWindowBytes = int64_t{1} << 20;

// Deflate reaches this ratio at best. Other methods go far beyond it, and could
// keep a slice waiting for hours.
constexpr int64_t kGreatestDeflateRatio = 1032;

// The largest box of `array` that starts at `position` in memory, lies there
// without gaps and has at most `count` elements.
Box WindowAt(const Shape& array, int64_t position, int64_t count) {
  Box window = {DimensionVector(array.rank()), DimensionVector(array.rank())};
  for (const int64_t d : array.layout().minor_to_major()) {
    const int64_t size = array.dimensions(d);
    window.start[d] = position % size;
    window.limit[d] = std::min(size, window.start[d] + count);
    position /= size;
    count = window.limit[d] - window.start[d] == size ? count / size : 1;
  }
  return window;
}

// Copies what two boxes of an array have in common. Each view holds one box.
void CopyOverlap(const Box& from_box, const ArrayView& from, const Box& to_box,
                 const MutableArrayView& to) {
  Box in_from = from_box;
  Box in_to = to_box;
  for (size_t d = 0; d < from_box.start.size(); ++d) {
    const int64_t start = std::max(from_box.start[d], to_box.start[d]);
    const int64_t limit = std::min(from_box.limit[d], to_box.limit[d]);
    if (start >= limit) return;
    in_from.start[d] = start - from_box.start[d];
    in_from.limit[d] = limit - from_box.start[d];
    in_to.start[d] = start - to_box.start[d];
    in_to.limit[d] = limit - to_box.start[d];
  }
  CopyArray(from.Slice(in_from.start, in_from.limit),
            to.Slice(in_to.start, in_to.limit));
}

class CompressedSource final : public EntrySource {
 public:
  CompressedSource(CompressedArray array, std::string context,
                   const io::ReadOptions& options)
      : array_(std::move(array)),
        shape_(array_.shape),
        element_bytes_(ElementTypeOf(shape_.element_type()).bytes),
        context_(std::move(context)),
        max_expansion_bytes_(options.max_expansion_bytes),
        on_warning_(options.on_warning) {}

  absl::StatusOr<Literal> Read() const override {
    absl::StatusOr<Literal> whole = UnpackWhole();
    TF_RETURN_IF_ERROR(WithContext(context_, whole.status()));
    TF_RETURN_IF_ERROR(Decode(*whole));
    return whole;
  }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    absl::StatusOr<std::vector<Literal>> parts = UnpackBoxes(boxes);
    TF_RETURN_IF_ERROR(WithContext(context_, parts.status()));
    for (Literal& part : *parts) TF_RETURN_IF_ERROR(Decode(part));
    return parts;
  }

 private:
  absl::Status TooLarge() const {
    return ExpansionError("the compressed data", max_expansion_bytes_);
  }

  absl::Status Decode(Literal& part) const {
    return DecodeElements(part, array_.big_endian, context_, on_warning_);
  }

  Shape ShapeOf(const Box& box) const {
    return ShapeUtil::MakeShapeWithDenseLayout(
        shape_.element_type(), box.Extents(), shape_.layout().minor_to_major());
  }

  absl::StatusOr<Literal> UnpackWhole() const {
    if (array_.member.size > array_.allowed_bytes) return TooLarge();
    TF_ASSIGN_OR_RETURN(Literal whole, Literal::Make(shape_));
    ZipReader::Stream stream(*array_.zip, array_.member);
    TF_RETURN_IF_ERROR(stream.Skip(array_.data_offset));
    TF_RETURN_IF_ERROR(stream.Read(static_cast<char*>(whole.untyped_data()),
                                   whole.size_bytes()));
    TF_RETURN_IF_ERROR(stream.Finish());
    verified_ = true;
    return whole;
  }

  absl::StatusOr<std::vector<Literal>> UnpackBoxes(
      absl::Span<const Box> boxes) const {
    const Strides strides = ViewOf(shape_, nullptr).strides;
    std::vector<Literal> parts;
    int64_t end = 0;  // Just past the last element that is wanted.
    for (const Box& box : boxes) {
      const Shape shape = ShapeOf(box);
      if (ShapeUtil::ByteSizeOf(shape) > array_.allowed_bytes) {
        return TooLarge();
      }
      TF_ASSIGN_OR_RETURN(parts.emplace_back(), Literal::Make(shape));
      if (parts.back().element_count() == 0) continue;
      int64_t last = 0;
      for (size_t d = 0; d < strides.size(); ++d) {
        last += (box.limit[d] - 1) * strides[d];
      }
      end = std::max(end, last + 1);
    }
    if (array_.member.size >
        std::max(array_.allowed_bytes,
                 kGreatestDeflateRatio * array_.member.compressed_size)) {
      return TooLarge();
    }
    TF_RETURN_IF_ERROR(Fill(boxes, end, parts));
    return parts;
  }

  // Passes a window over the first `end` elements.
  absl::Status Fill(absl::Span<const Box> boxes, int64_t end,
                    std::vector<Literal>& parts) const {
    ZipReader::Stream stream(*array_.zip, array_.member);
    TF_RETURN_IF_ERROR(stream.Skip(array_.data_offset));
    std::string buffer(std::min(kWindowBytes, ShapeUtil::ByteSizeOf(shape_)),
                       '\0');
    for (int64_t position = 0; position < end;) {
      const Box window =
          WindowAt(shape_, position, kWindowBytes / element_bytes_);
      const ArrayView view = ViewOf(ShapeOf(window), buffer.data());
      TF_RETURN_IF_ERROR(
          stream.Read(buffer.data(), view.count() * element_bytes_));
      for (size_t i = 0; i < boxes.size(); ++i) {
        CopyOverlap(window, view, boxes[i], MutableViewOf(parts[i]));
      }
      position += view.count();
    }
    if (!verified_) TF_RETURN_IF_ERROR(stream.Finish());
    verified_ = true;
    return absl::OkStatus();
  }

  const CompressedArray array_;
  const Shape& shape_;
  const int64_t element_bytes_;
  const std::string context_;
  const int64_t max_expansion_bytes_;
  const WarningCallback on_warning_;
  mutable std::atomic<bool> verified_{false};
};

}  // namespace

io::Entry CompressedEntry(std::string name, CompressedArray array,
                          const io::ReadOptions& options) {
  std::string context = EntryContext(array.zip->file().name(), name);
  Shape shape = array.shape;
  return {std::move(name), std::move(shape),
          std::make_shared<CompressedSource>(std::move(array),
                                             std::move(context), options)};
}

}  // namespace xla::internal
