#include "xla/io/internal/basic/raw.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/elements.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/stored_array.h"
#include "xla/kernels/bit_packing.h"
#include "xla/permutation_util.h"
#include "xla/shape/tiling.h"

namespace xla::internal {
namespace {

// The shape that the options give the file, with a layout.
absl::StatusOr<Shape> GivenShape(const io::ReadOptions& options,
                                 int64_t bytes) {
  if (options.shape) {
    Shape shape = *options.shape;
    TF_RETURN_IF_ERROR(ShapeUtil::ValidateShapeWithOptionalLayout(shape));
    if (!shape.has_layout()) LayoutUtil::SetToDefaultLayout(&shape);
    if (options.as && *options.as != shape.element_type()) {
      return absl::InvalidArgumentError(
          "the given type is not that of the given shape");
    }
    if (!shape.is_unbounded_dynamic()) shape.clear_dynamic_dimensions();
    return shape;
  }
  if (options.as && ElementTypeOf(*options.as).is_array()) {
    return ShapeUtil::MakeShape(*options.as,
                                {bytes / ElementTypeOf(*options.as).bytes});
  }
  return WithRemedy(
      Remedy::kShape,
      absl::InvalidArgumentError(
          "a raw file records no shape; give one, such as f32[2,3]"));
}

absl::StatusOr<ElementEncoding> EncodingOf(const ElementType& type,
                                           int64_t bits) {
  if (bits == int64_t{8} * type.bytes) return ElementEncoding{};
  if (bits >= type.bits && IsPackedWidth(bits)) {
    return ElementEncoding{.packed_bits = static_cast<int>(bits)};
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "cannot read ", type.name, " from elements of ", bits, " bits"));
}

// The array without tiles or padding, in the layout's order, from a row-major
// literal of the tiled dimensions.
absl::StatusOr<Literal> Untile(const Tiling& tiling, Literal tiled) {
  for (auto step = tiling.steps().rbegin(); step != tiling.steps().rend();
       ++step) {
    // Bring the two halves of each dimension together, and drop the padding.
    const auto rank = static_cast<int64_t>(step->merged.size());
    const auto first = static_cast<int64_t>(rank - step->tile.size());
    DimensionVector halves_together;
    DimensionVector padded;
    for (int64_t d = 0; d < rank; ++d) {
      halves_together.push_back(d);
      padded.push_back(tiled.shape().dimensions(d));
      if (d < first) continue;
      halves_together.push_back(rank + d - first);
      padded.back() *= step->tile[d - first];
    }
    TF_ASSIGN_OR_RETURN(tiled, tiled.TryTranspose(halves_together));
    TF_ASSIGN_OR_RETURN(tiled, tiled.Reshape(padded));
    TF_ASSIGN_OR_RETURN(tiled,
                        tiled.TrySlice(DimensionVector(rank), step->merged));
    TF_ASSIGN_OR_RETURN(tiled, tiled.Reshape(step->before));
  }
  return tiled.TryTranspose(InversePermutation(tiling.order()));
}

absl::StatusOr<io::Entry> MakeEntry(const InputFile& file,
                                    const io::ReadOptions& options) {
  const int64_t size = file.size();
  TF_ASSIGN_OR_RETURN(const Shape given, GivenShape(options, size));
  TF_ASSIGN_OR_RETURN(const Tiling tiling, Tiling::Of(given));
  const PrimitiveType type = given.element_type();
  TF_ASSIGN_OR_RETURN(const ElementEncoding encoding,
                      EncodingOf(ElementTypeOf(type), tiling.element_bits()));
  if (size != tiling.padded_bytes()) {
    return absl::InvalidArgumentError(absl::StrCat(
        Abbreviated(given.ToString(/*print_layout=*/true), 200), " takes ",
        Counted(tiling.padded_bytes(), "byte"), ", but the file has ", size));
  }
  const Shape plain = ShapeUtil::MakeShapeWithDenseLayout(
      type, given.dimensions(), given.layout().minor_to_major());
  if (given.layout().tiles().empty() || size == 0) {
    return StoredEntry("", {file, plain, encoding}, options.on_warning);
  }
  // Padding may hold anything, so it goes before the elements are checked.
  const PrimitiveType stored_type = ElementTypeOf(type).bits < 8 ? U8 : type;
  const io::Entry tiles = StoredEntry(
      "",
      {file, ShapeUtil::MakeShape(stored_type, tiling.tiled_dimensions()),
       encoding},
      options.on_warning);
  return LazyEntry(
      "", plain,
      [=, name = file.name(),
       warn = options.on_warning]() -> absl::StatusOr<Literal> {
        TF_ASSIGN_OR_RETURN(Literal values, tiles.Read());
        TF_ASSIGN_OR_RETURN(values, Untile(tiling, std::move(values)));
        if (stored_type == type) return values;
        TF_ASSIGN_OR_RETURN(Literal narrow, Literal::Make(plain));
        CopyBytes(values.untyped_data(), narrow.untyped_data(),
                  values.size_bytes());
        TF_RETURN_IF_ERROR(
            DecodeElements(narrow, /*big_endian=*/false, name, warn));
        return narrow;
      });
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  reading.used = {Remedy::kAs, Remedy::kShape};
  absl::StatusOr<io::Entry> entry = MakeEntry(source.file, reading.options);
  TF_RETURN_IF_ERROR(WithContext(source.file.name(), entry.status()));
  return ArchiveOf(*std::move(entry));
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto elements,
                      Elements::Of(archive.entries.front()));
  return elements.WriteTo(
      [&](absl::string_view part) { return file.Write(part); });
}

}  // namespace

const Format kRawFormat = {
    .name = "raw",
    .patterns = "*.raw",
    .open = Open,
    .write = Write,
    .is_headerless = true,
};

}  // namespace xla::internal
