#include "xla/tensorflow/internal/checkpoint_variable.h"

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/stored_array.h"
#include "xla/slice/tensor_slice_boxes.h"
#include "xla/tensorflow/internal/crc32c.h"
#include "xla/tensorflow/internal/losses.h"

namespace xla::internal {
namespace {

absl::Status Verify(const StoredTensor& stored, char* copy) {
  uint32_t crc = 0;
  TF_RETURN_IF_ERROR(stored.bytes.ForEachBlock(
      [&](absl::string_view block) {
        crc = Crc32c(block, crc);
        return absl::OkStatus();
      },
      copy));
  if (MaskCrc(crc) == stored.masked_crc) return absl::OkStatus();
  return absl::DataLossError(absl::StrFormat(
      "the %d bytes at offset %d of %s have the checksum %08x, but the index "
      "says %08x; the file is damaged or from another checkpoint",
      stored.bytes.size(), stored.offset, stored.bytes.name(), MaskCrc(crc),
      stored.masked_crc));
}

// Reads one piece that is not lost.
std::shared_ptr<EntrySource> SourceOf(const VariablePiece& piece,
                                      const Variable& variable,
                                      const WarningCallback& on_warning) {
  return StoredSourceOf(
      {piece.stored->bytes,
       ShapeUtil::MakeShape(variable.shape.element_type(), piece.box.Extents()),
       {},
       [stored = *piece.stored](char* copy) { return Verify(stored, copy); }},
      variable.context, on_warning);
}

// `part`, counted from the start of `base`.
Box Relative(Box part, const Box& base) {
  for (size_t d = 0; d < part.start.size(); ++d) {
    part.start[d] -= base.start[d];
    part.limit[d] -= base.start[d];
  }
  return part;
}

class SlicedSource final : public EntrySource {
 public:
  SlicedSource(Variable variable, const WarningCallback& on_warning)
      : variable_(std::move(variable)) {
    for (const VariablePiece& piece : variable_.pieces) {
      sources_.push_back(
          piece.stored.ok() ? SourceOf(piece, variable_, on_warning) : nullptr);
    }
  }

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
    TF_ASSIGN_OR_RETURN(std::vector<Literal> parts,
                        sources_[index]->ReadBoxes(
                            {Relative(part, variable_.pieces[index].box)}));
    return std::move(parts.front());
  }

  const Variable variable_;
  std::vector<std::shared_ptr<EntrySource>> sources_;  // One for each piece.
};

}  // namespace

io::Entry VariableEntry(std::string name, Variable variable,
                        const WarningCallback& on_warning) {
  Shape shape = variable.shape;
  const tf::DataType dtype = variable.dtype;
  const std::vector<VariablePiece>& pieces = variable.pieces;
  const bool is_whole = pieces.size() == 1 && pieces[0].stored.ok() &&
                        shape.dimensions() == pieces[0].box.Extents();
  io::Entry entry(std::move(name), std::move(shape),
                  is_whole ? SourceOf(pieces[0], variable, on_warning)
                           : std::make_shared<SlicedSource>(std::move(variable),
                                                            on_warning));
  NoteDataType(dtype, entry);
  return entry;
}

}  // namespace xla::internal
