#include "xla/io/internal/torch/numpy_array.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/numpy/dtype.h"
#include "xla/io/internal/stored_array.h"
#include "xla/io/internal/torch/python_value.h"
#include "xla/literal/literal_errors.h"
#include "xla/permutation_util.h"

namespace xla::internal::torch {
namespace {

absl::StatusOr<Shape> ShapeOf(const NumpyArray& array) {
  const std::optional<std::vector<int64_t>> sizes =
      array.sizes != nullptr ? IntegersOf(*array.sizes)
                             : std::vector<int64_t>();
  if (!sizes) return Invalid("the NumPy array has no proper shape");
  TF_ASSIGN_OR_RETURN(Shape shape,
                      ShapeUtil::MakeValidatedShape(array.type, *sizes));
  if (array.is_column_major) {
    *shape.mutable_layout() = LayoutUtil::MakeAscendingLayout(shape.rank());
  }
  if (array.axes == nullptr) return shape;
  const std::optional<std::vector<int64_t>> axes = IntegersOf(*array.axes);
  if (!axes || axes->size() != sizes->size() || !IsPermutation(*axes)) {
    return Invalid("the NumPy array has no proper order of axes");
  }
  return ShapeUtil::PermuteDimensions(*axes, shape);
}

absl::Status WrongSize(absl::string_view context, const Shape& shape) {
  return absl::DataLossError(absl::StrCat(
      context, ": the bytes of the NumPy array do not make ", Brief(shape)));
}

// `text` is UTF-8 of the codes up to 255, each of which stands for that byte.
absl::StatusOr<Literal> ReadLatin1(const InputFile& text, const Shape& shape,
                                   absl::string_view context) {
  absl::StatusOr<Literal> array = Literal::Make(shape);
  TF_RETURN_IF_ERROR(WithContext(context, array.status()));
  auto* out = static_cast<uint8_t*>(array->untyped_data());
  const uint8_t* const end = out + array->size_bytes();
  uint8_t lead = 0;
  TF_RETURN_IF_ERROR(text.ForEachBlock([&](absl::string_view block) {
    for (const uint8_t byte : block) {
      if (lead == 0 && (byte == 0xc2 || byte == 0xc3)) {
        lead = byte;
        continue;
      }
      if (out == end || (lead == 0 ? byte >= 0x80 : byte >> 6 != 2)) {
        return WrongSize(context, shape);
      }
      *out++ = lead == 0xc3 ? byte + 0x40 : byte;
      lead = 0;
    }
    return absl::OkStatus();
  }));
  if (out != end || lead != 0) return WrongSize(context, shape);
  return array;
}

}  // namespace

std::optional<NumpyArray> NumpyArrayOf(const Value& value) {
  absl::string_view name = CallableOf(value);
  if (!absl::ConsumePrefix(&name, "numpy.core.") &&
      !absl::ConsumePrefix(&name, "numpy._core.")) {
    return std::nullopt;
  }
  const Value& arguments = ArgumentsOf(value);
  const Value* state = value.items[Value::kState];
  const Value* dtype = nullptr;
  NumpyArray array = {};
  if (name == "multiarray._reconstruct" && state != nullptr &&
      state->items.size() == 5) {
    array.sizes = &ItemOf(*state, 1);
    dtype = &ItemOf(*state, 2);
    array.is_column_major = ItemOf(*state, 3).number != 0;
    array.data = &ItemOf(*state, 4);
  } else if (name == "numeric._frombuffer") {
    array.data = &ItemOf(arguments, 0);
    dtype = &ItemOf(arguments, 1);
    array.sizes = &ItemOf(arguments, 2);
    array.is_column_major = ItemOf(arguments, 3).text == "F";
    if (ItemOf(arguments, 3).text == "K") array.axes = &ItemOf(arguments, 4);
  } else if (name == "multiarray.scalar") {
    dtype = &ItemOf(arguments, 0);
    array.data = &ItemOf(arguments, 1);
  } else {
    return std::nullopt;
  }

  if (CallableOf(*dtype) != "numpy.dtype") return std::nullopt;
  const Value* details = dtype->items[Value::kState];
  const bool is_big = details != nullptr && ItemOf(*details, 1).text == ">";
  // The types of ml_dtypes are given as classes.
  const absl::string_view code =
      absl::StripPrefix(ItemOf(ArgumentsOf(*dtype), 0).text, "ml_dtypes.");
  const absl::StatusOr<Dtype> parsed = ParseDtype(code, std::nullopt);
  if (!parsed.ok()) return std::nullopt;
  array.type = parsed->type;
  array.big_endian = is_big;

  const absl::string_view maker = CallableOf(*array.data);
  array.is_latin1 = maker == "_codecs.encode";
  // That is how those protocols write no bytes at all.
  if (array.is_latin1 || maker == "__builtin__.bytes") {
    array.data = &ItemOf(ArgumentsOf(*array.data), 0);
    if (array.data->kind == Value::kNone) return array;
  }
  return array.data->is_string() ? std::optional(array) : std::nullopt;
}

absl::StatusOr<io::Entry> NumpyEntry(const std::string& name,
                                     const NumpyArray& array,
                                     const Pickle& pickle,
                                     const io::ReadOptions& options) {
  const std::string context = EntryContext(pickle.file.name(), name);
  const absl::StatusOr<Shape> shape = ShapeOf(array);
  TF_RETURN_IF_ERROR(WithContext(context, shape.status()));
  const InputFile data = pickle.BytesOf(*array.data);
  const int64_t size = ShapeUtil::ByteSizeOf(*shape);
  if (array.is_latin1 ? size > data.size() : size != data.size()) {
    return WrongSize(context, *shape);
  }
  if (!array.is_latin1) {
    return StoredEntry(name, {data, *shape, {array.big_endian}},
                       options.on_warning);
  }
  return LazyEntry(
      name, *shape,
      [data, shape = *shape, context, big_endian = array.big_endian,
       warn = options.on_warning]() -> absl::StatusOr<Literal> {
        TF_ASSIGN_OR_RETURN(Literal values, ReadLatin1(data, shape, context));
        TF_RETURN_IF_ERROR(DecodeElements(values, big_endian, context, warn));
        return values;
      });
}

}  // namespace xla::internal::torch
