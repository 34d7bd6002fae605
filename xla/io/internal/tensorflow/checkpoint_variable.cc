#include "xla/io/internal/tensorflow/checkpoint_variable.h"

#include <atomic>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "xla/internal/tensor_slice_boxes.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/stored_array.h"
#include "xla/io/internal/tensorflow/losses.h"
#include "xla/tensorflow/internal/crc32c.h"

namespace xla::internal {
namespace {

// A block is still in cache when it is copied after being summed.
constexpr size_t kBlockBytes = size_t{128} << 10;

// The longest stretch of a data file that is resident at one time.
constexpr size_t kWindowBytes = size_t{8} << 20;

// The masked checksum of the bytes, which go to `copy` unless that is null.
uint32_t SumAndCopy(const StoredTensor& stored, char* copy) {
  uint32_t crc = 0;
  for (size_t start = 0; start < stored.bytes.size(); start += kWindowBytes) {
    const absl::string_view window = stored.bytes.substr(start, kWindowBytes);
    for (size_t at = 0; at < window.size(); at += kBlockBytes) {
      const absl::string_view block = window.substr(at, kBlockBytes);
      crc = Crc32c(block, crc);
      if (copy != nullptr) {
        std::memcpy(copy + start + at, block.data(), block.size());
      }
    }
    stored.file.Release(window);
  }
  return MaskCrc(crc);
}

// `part`, counted from the start of `base`.
Box Relative(Box part, const Box& base) {
  for (size_t d = 0; d < part.start.size(); ++d) {
    part.start[d] -= base.start[d];
    part.limit[d] -= base.start[d];
  }
  return part;
}

// `box` is not empty.
TensorSlice SliceOf(const Box& box) {
  std::vector<TensorSlice::Extent> extents;
  for (size_t d = 0; d < box.start.size(); ++d) {
    extents.push_back({box.start[d], box.limit[d] - box.start[d]});
  }
  return *TensorSlice::Create(extents);
}

class VariableSource final : public EntrySource {
 public:
  VariableSource(Variable variable, WarningCallback on_warning)
      : variable_(std::move(variable)),
        on_warning_(std::move(on_warning)),
        verified_(variable_.pieces.size()) {}

  absl::StatusOr<Literal> Read() const override {
    return ReadBox(WholeBox(variable_.shape.dimensions()));
  }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    return ReadEach(boxes, [this](const Box& box) { return ReadBox(box); });
  }

 private:
  Shape ShapeOf(const Box& box) const {
    return ShapeUtil::MakeShape(variable_.shape.element_type(), box.Extents());
  }

  absl::StatusOr<Literal> Allocate(const Box& box) const {
    absl::StatusOr<Literal> values = Literal::Make(ShapeOf(box));
    TF_RETURN_IF_ERROR(WithContext(variable_.context, values.status()));
    return values;
  }

  absl::StatusOr<Literal> ReadBox(const Box& box) const {
    std::vector<size_t> touched;
    std::vector<Box> parts;
    for (size_t i = 0; i < variable_.pieces.size(); ++i) {
      if (auto part = IntersectBoxes(box, variable_.pieces[i].box)) {
        TF_RETURN_IF_ERROR(variable_.pieces[i].stored.status());
        touched.push_back(i);
        parts.push_back(*std::move(part));
      }
    }
    if (const std::optional<Box> gap = FindGap(box, parts)) {
      return absl::DataLossError(absl::StrFormat(
          "%s: the stored slices leave a gap at %s", variable_.context,
          DescribeBox(*gap, variable_.shape.dimensions())));
    }
    if (parts.size() == 1) return ReadPart(touched[0], parts[0]);
    TF_ASSIGN_OR_RETURN(Literal values, Allocate(box));
    for (size_t i = 0; i < parts.size(); ++i) {
      TF_ASSIGN_OR_RETURN(const Literal part, ReadPart(touched[i], parts[i]));
      const Box place = Relative(parts[i], box);
      CopyArray(ViewOf(part),
                MutableViewOf(values).Slice(place.start, place.limit));
    }
    return values;
  }

  // `part` lies within the piece.
  absl::StatusOr<Literal> ReadPart(size_t index, const Box& part) const {
    const VariablePiece& piece = variable_.pieces[index];
    if (part.Extents() == piece.box.Extents()) {
      TF_ASSIGN_OR_RETURN(Literal values, Allocate(part));
      TF_RETURN_IF_ERROR(
          Verify(index, static_cast<char*>(values.untyped_data())));
      TF_RETURN_IF_ERROR(DecodeElements(values, /*big_endian=*/false,
                                        variable_.context, on_warning_));
      return values;
    }
    if (!verified_[index]) TF_RETURN_IF_ERROR(Verify(index, nullptr));
    const StoredArray array = {piece.stored->file, piece.stored->bytes,
                               ShapeOf(piece.box)};
    return StoredEntry("", array, on_warning_)
        .Read(SliceOf(Relative(part, piece.box)));
  }

  absl::Status Verify(size_t index, char* copy) const {
    const StoredTensor& stored = *variable_.pieces[index].stored;
    const uint32_t crc = SumAndCopy(stored, copy);
    if (crc == stored.masked_crc) {
      verified_[index] = true;
      return absl::OkStatus();
    }
    return absl::DataLossError(absl::StrFormat(
        "%s: the %d bytes at offset %d of %s have the checksum %08x, but the "
        "index says %08x; the file is damaged or from another checkpoint",
        variable_.context, stored.bytes.size(),
        stored.bytes.data() - stored.file.bytes().data(), stored.file.name(),
        crc, stored.masked_crc));
  }

  const Variable variable_;
  const WarningCallback on_warning_;
  // For each piece, so that many small slices do not each sum all of it.
  mutable std::vector<std::atomic<bool>> verified_;
};

}  // namespace

io::Entry VariableEntry(std::string name, Variable variable,
                        const WarningCallback& on_warning) {
  Shape shape = variable.shape;
  const tf::DataType dtype = variable.dtype;
  io::Entry entry(
      std::move(name), std::move(shape),
      std::make_shared<VariableSource>(std::move(variable), on_warning));
  NoteDataType(dtype, entry);
  return entry;
}

}  // namespace xla::internal
