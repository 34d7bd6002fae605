#include "xla/io/transform.h"

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/io/internal/entry_source.h"
#include "xla/kernels/convert.h"
#include "xla/literal/literal_view.h"
#include "xla/numeric/number_text.h"

namespace xla::io {
namespace {

using internal::ArrayView;

absl::Status CheckValuesFit(const ArrayView& array, PrimitiveType type) {
  int64_t position = 0;
  const bool all_fit =
      internal::ForEachRun(array, [&](const char* run, int64_t count) {
        const int64_t fitting =
            internal::FindFirstUnrepresentable(array.type, type, run, count);
        position += fitting;
        return fitting == count;
      });
  if (all_fit) return absl::OkStatus();
  const DimensionVector index = array.IndexAt(position);
  return internal::WithRemedy(
      internal::Remedy::kLossy,
      absl::OutOfRangeError(absl::StrCat(
          primitive_util::LowercasePrimitiveTypeName(type),
          " has no place for the ",
          internal::FormatElement(array.type, array.At(index)), " at ",
          internal::Abbreviated(internal::IndexText(index), 200),
          "; a lossy conversion changes it")));
}

bool IsWhole(PrimitiveType type) {
  return type == PRED || primitive_util::IsIntegralType(type);
}

// The arrays of all entries, and how many of them hold whole numbers.
struct ArrayCounts {
  int64_t all = 0;
  int64_t whole = 0;
};

ArrayCounts CountArrays(const Archive& archive) {
  ArrayCounts counts;
  for (const Entry& entry : archive.entries) {
    if (!entry.shape().ok()) continue;
    ShapeUtil::ForEachSubshape(
        *entry.shape(), [&](const Shape& part, const ShapeIndex&) {
          counts.all += part.IsArray() ? 1 : 0;
          counts.whole += IsWhole(part.element_type()) ? 1 : 0;
        });
  }
  return counts;
}

absl::StatusOr<Shape> ConvertedShape(Shape shape, PrimitiveType type,
                                     bool keeps_integers) {
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachMutableSubshapeWithStatus(
      &shape, [&](Shape* part, const ShapeIndex&) {
        if (!part->IsArray() ||
            (keeps_integers && IsWhole(part->element_type()))) {
          return absl::OkStatus();
        }
        if (!primitive_util::IsArrayType(type) ||
            !internal::CanConvert(part->element_type(), type)) {
          return absl::InvalidArgumentError(absl::StrCat(
              "cannot convert ", internal::Abbreviated(part->ToString()),
              " to ", primitive_util::LowercasePrimitiveTypeName(type)));
        }
        part->set_element_type(type);
        return absl::OkStatus();
      }));
  return shape;
}

absl::StatusOr<Literal> Convert(const LiteralBase& values, const Shape& shape,
                                const Transformation& steps) {
  TF_RETURN_IF_ERROR(ShapeUtil::ForEachSubshapeWithStatus(
      shape, [&](const Shape& part, const ShapeIndex& index) {
        if (steps.lossy || !part.IsArray()) return absl::OkStatus();
        return CheckValuesFit(internal::ViewOf(values, index),
                              part.element_type());
      }));
  return values.ConvertToShape(shape);
}

// Reads slices of the slice straight from the entry, so that a preview of a
// large slice stays cheap.
class SliceSource final : public internal::EntrySource {
 public:
  SliceSource(Entry whole, TensorSlice slice)
      : whole_(std::move(whole)), slice_(std::move(slice)) {}

  absl::StatusOr<Literal> Read() const override { return whole_.Read(slice_); }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    std::vector<TensorSlice> slices;
    for (const Box& box : boxes) {
      std::vector<TensorSlice::Extent> extents(slice_.dims());
      for (int d = 0; d < slice_.dims(); ++d) {
        if (box.limit[d] == 0) continue;  // A dimension of size 0 stays whole.
        extents[d] = {slice_.start(d) + box.start[d],
                      box.limit[d] - box.start[d]};
      }
      TF_ASSIGN_OR_RETURN(slices.emplace_back(), TensorSlice::Create(extents));
    }
    return whole_.ReadSlices(slices);
  }

 private:
  Entry whole_;
  TensorSlice slice_;
};

absl::StatusOr<Entry> Sliced(const Entry& entry, const TensorSlice& slice) {
  if (entry.shape()->is_dynamic()) {
    TF_ASSIGN_OR_RETURN(Literal part, entry.Read(slice));
    return Entry(entry.name(), std::move(part));
  }
  TF_ASSIGN_OR_RETURN(Shape shape, slice.SliceShape(*entry.shape()));
  return Entry(entry.name(), std::move(shape),
               std::make_shared<SliceSource>(entry, slice));
}

// An entry of `shape` whose values are `change` of those of `entry`.
Entry Changed(
    const Entry& entry, const Shape& shape, const std::string& context,
    std::function<absl::StatusOr<Literal>(const LiteralBase&)> change) {
  return internal::LazyEntry(
      entry.name(), shape,
      [entry, context,
       change = std::move(change)]() -> absl::StatusOr<Literal> {
        TF_ASSIGN_OR_RETURN(const auto values, internal::ValuesOf(entry));
        absl::StatusOr<Literal> result = change(*values);
        TF_RETURN_IF_ERROR(internal::WithContext(context, result.status()));
        return result;
      });
}

absl::StatusOr<Entry> Apply(Entry entry, const Transformation& steps,
                            bool keeps_integers, const std::string& context) {
  if (steps.slice) {
    TF_ASSIGN_OR_RETURN(entry, Sliced(entry, *steps.slice));
  }
  if (steps.type) {
    TF_ASSIGN_OR_RETURN(
        const Shape shape,
        ConvertedShape(*entry.shape(), *steps.type, keeps_integers));
    if (shape != *entry.shape()) {
      entry = Changed(entry, shape, context,
                      [shape, steps](const LiteralBase& values) {
                        return Convert(values, shape, steps);
                      });
    }
  }
  if (steps.layout) {
    Shape shape = *entry.shape();
    TF_RETURN_IF_ERROR(
        LayoutUtil::ValidateLayoutForShape(*steps.layout, shape));
    if (!shape.IsArray()) {
      return absl::InvalidArgumentError("only an array has a layout");
    }
    *shape.mutable_layout() = *steps.layout;
    entry = Changed(entry, shape, context, [shape](const LiteralBase& values) {
      return values.TryRelayout(shape);
    });
  }
  return entry;
}

}  // namespace

absl::StatusOr<Archive> Transform(Archive archive,
                                  const Transformation& steps) {
  if (steps.lossy && !steps.type) {
    return internal::WithRemedy(
        internal::Remedy::kType,
        absl::InvalidArgumentError("a lossy conversion needs a type"));
  }
  const ArrayCounts arrays = CountArrays(archive);
  if (steps.type && arrays.all == 0 && !archive.entries.empty()) {
    TF_RETURN_IF_ERROR(archive.entries[0].shape().status());
  }
  const bool is_whole_archive =
      archive.entries.size() > 1 ||
      (archive.origin && !archive.is_picked && arrays.all == 1 &&
       !archive.entries[0].name().empty());
  const bool keeps_integers = steps.type && !IsWhole(*steps.type) &&
                              (arrays.all > 1 || is_whole_archive);
  if (keeps_integers && arrays.all > 0 && arrays.whole == arrays.all) {
    return absl::InvalidArgumentError(absl::StrCat(
        archive.name, ": nothing to convert: the integers of an archive or a ",
        "tuple stay as they are; pick one with FILE:NAME"));
  }
  for (Entry& entry : archive.entries) {
    if (!entry.shape().ok()) {
      // Another type passes over strings, as over integers. No other step may.
      if (steps.slice || steps.layout ||
          (steps.type && !absl::IsUnimplemented(entry.shape().status()))) {
        entry = Entry::Unreadable(entry.name(), entry.shape().status());
      }
      continue;
    }
    const std::string context = archive.Describe(entry);
    absl::StatusOr<Entry> changed =
        Apply(entry, steps, keeps_integers, context);
    TF_RETURN_IF_ERROR(internal::WithContext(context, changed.status()));
    if (steps.slice &&
        !ShapeUtil::SameDimensions(*changed->shape(), *entry.shape())) {
      archive.left_out = "all outside the slice";
    } else if (changed->kind() != entry.kind()) {
      archive.left_out = "the stored form of " + internal::Quoted(entry.name());
    }
    changed->metadata() = std::move(entry.metadata());
    entry = *std::move(changed);
  }
  return archive;
}

}  // namespace xla::io
