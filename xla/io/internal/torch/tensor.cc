#include "xla/io/internal/torch/tensor.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/checked_math.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/stored_array.h"
#include "xla/io/internal/torch/dtype.h"
#include "xla/io/internal/torch/python_value.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/unaligned.h"
#include "xla/slice/tensor_slice_boxes.h"

namespace xla::internal::torch {
namespace {

// A tensor that lies within its storage.
struct Tensor {
  std::shared_ptr<Storage> storage;
  Shape shape;
  // The bytes from its first element to the end of its last.
  int64_t offset = 0;
  int64_t span = 0;
  // Empty if the elements lie back to back in the order of the layout.
  Strides strides;
  bool is_conjugate = false;
  bool is_negative = false;
};

// Checks the checksum of the storage once for all of its views.
absl::Status Verify(Storage& storage, const InputFile& bytes, int64_t offset,
                    int64_t count, char* copy) {
  TF_RETURN_IF_ERROR(storage.verify(bytes, offset, count, copy));
  storage.is_verified = true;
  return absl::OkStatus();
}

// PyTorch saves a conjugated or negated view as its base and a flag.
void ApplyFlags(const Tensor& tensor, Literal& values) {
  if (!tensor.is_conjugate && !tensor.is_negative) return;
  const ElementType& type = ElementTypeOf(values.shape().element_type());
  const ElementType& part = ElementTypeOf(type.part_type());
  const int64_t count = values.size_bytes() / part.bytes;
  void* const data = values.untyped_data();
  VisitUnsignedOfSize(part.bytes, [&](auto zero) {
    using Word = decltype(zero);
    for (int64_t i = 0; i < count; ++i) {
      const bool is_imaginary = type.is_complex() && i % 2 == 1;
      if (tensor.is_negative == (tensor.is_conjugate && is_imaginary)) continue;
      const Word word = LoadUnaligned<Word>(data, i);
      StoreUnaligned<Word>(
          part.is_float() ? word ^ part.format.sign_mask() : zero - word, data,
          i);
    }
  });
}

class TensorSource final : public EntrySource {
 public:
  TensorSource(Tensor tensor, std::string context,
               const io::ReadOptions& options)
      : tensor_(std::move(tensor)),
        context_(std::move(context)),
        limit_(options.max_expansion_bytes),
        on_warning_(options.on_warning) {}

  absl::StatusOr<Literal> Read() const override {
    TF_ASSIGN_OR_RETURN(std::vector<Literal> parts,
                        ReadBoxes({WholeBox(tensor_.shape.dimensions())}));
    return std::move(parts.front());
  }

  absl::StatusOr<std::shared_ptr<const LiteralBase>> View() const override {
    if (!IsPlain()) return Values();
    TF_ASSIGN_OR_RETURN(const auto stored, Stored());
    return stored->View();
  }

  absl::StatusOr<std::optional<InputFile>> PlainBytes() const override {
    if (!IsPlain()) return std::nullopt;
    TF_ASSIGN_OR_RETURN(const auto stored, Stored());
    return stored->PlainBytes();
  }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    const int width = ElementTypeOf(tensor_.shape.element_type()).bytes;
    for (const Box& box : boxes) {
      if (*CheckedProduct(box.Extents(), width) - tensor_.span > limit_) {
        return WithContext(context_,
                           ExpansionError("the repeated elements", limit_));
      }
    }
    TF_ASSIGN_OR_RETURN(const auto stored, Stored());
    TF_ASSIGN_OR_RETURN(std::vector<Literal> parts, stored->ReadBoxes(boxes));
    for (Literal& part : parts) ApplyFlags(tensor_, part);
    return parts;
  }

 private:
  bool IsPlain() const {
    return tensor_.strides.empty() && !tensor_.is_conjugate &&
           !tensor_.is_negative;
  }

  absl::StatusOr<std::shared_ptr<EntrySource>> Stored() const {
    Storage& storage = *tensor_.storage;
    const absl::StatusOr<InputFile> bytes = storage.open();
    TF_RETURN_IF_ERROR(WithContext(context_, bytes.status()));
    StoredArray array = {bytes->Part(tensor_.offset, tensor_.span),
                         tensor_.shape,
                         {.big_endian = storage.big_endian}};
    array.strides = tensor_.strides;
    if (ElementTypeOf(tensor_.shape.element_type()).bits == 4) {
      array.encoding.packed_bits = 4;
    }
    if (storage.verify != nullptr && !storage.is_verified) {
      array.verify = [this, bytes = *bytes](char* copy) {
        return Verify(*tensor_.storage, bytes, tensor_.offset, tensor_.span,
                      copy);
      };
    }
    return StoredSourceOf(std::move(array), context_, on_warning_);
  }

  const Tensor tensor_;
  const std::string context_;
  const int64_t limit_;
  const WarningCallback on_warning_;
};

// The layout in which `strides` leave no gap and repeat nothing, if any.
std::optional<DimensionVector> DenseOrder(absl::Span<const int64_t> sizes,
                                          absl::Span<const int64_t> strides) {
  DimensionVector order(sizes.size());
  std::iota(order.rbegin(), order.rend(), 0);
  const auto is_dense = [&] {
    int64_t expected = 1;
    for (const int64_t d : order) {
      if (sizes[d] > 1 && strides[d] != expected) return false;
      expected *= sizes[d];
    }
    return true;
  };
  if (absl::c_linear_search(sizes, 0) || is_dense()) return order;
  absl::c_stable_sort(
      order, [&](int64_t a, int64_t b) { return strides[a] < strides[b]; });
  return is_dense() ? std::optional(order) : std::nullopt;
}

// Sizes, strides and an offset, in elements.
struct Geometry {
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
  int64_t offset = 0;
};

absl::StatusOr<Geometry> GeometryOf(const TensorFields& fields,
                                    int64_t stored_elements) {
  // Before version 0.4, a storage could itself be a part of another.
  const Value& view = ItemOf(*fields.storage->items[0], kStorageView);
  const int64_t start = ItemOf(view, 1).number;
  if (view.is_sequence()) stored_elements = ItemOf(view, 2).number;
  std::optional sizes = std::vector<int64_t>{stored_elements};
  std::optional strides = std::vector<int64_t>{1};
  std::optional<int64_t> offset = start;
  if (fields.sizes != nullptr) {
    if (fields.sizes->items.size() > kMaxRank) return RankTooHigh();
    sizes = IntegersOf(*fields.sizes);
    strides = IntegersOf(*fields.strides);
    offset = fields.offset->kind == Value::kInteger
                 ? CheckedAdd(start, fields.offset->number)
                 : std::nullopt;
  }
  if (!sizes || !strides || !offset || sizes->size() != strides->size()) {
    return Invalid("the tensor has no proper offset, sizes and strides");
  }
  const auto is_negative = [](int64_t number) { return number < 0; };
  if (*offset < 0 || absl::c_any_of(*sizes, is_negative) ||
      absl::c_any_of(*strides, is_negative)) {
    return Invalid("the tensor has a negative offset, size or stride");
  }
  return Geometry{*std::move(sizes), *std::move(strides), *offset};
}

// Sets the offset and the span of `tensor`.
absl::Status Place(const Geometry& geometry, int width, Tensor& tensor) {
  if (absl::c_linear_search(geometry.sizes, 0)) return absl::OkStatus();
  std::optional<int64_t> end = CheckedAdd(geometry.offset, 1);
  for (size_t d = 0; end && d < geometry.sizes.size(); ++d) {
    const auto reach =
        CheckedMultiply(geometry.sizes[d] - 1, geometry.strides[d]);
    end = reach ? CheckedAdd(*end, *reach) : reach;
  }
  if (!end || *end > tensor.storage->size / width) {
    return absl::DataLossError(
        absl::StrCat("the tensor reaches beyond the ",
                     Counted(tensor.storage->size, "byte"), " of its storage"));
  }
  tensor.offset = geometry.offset * width;
  tensor.span = *end * width - tensor.offset;
  return absl::OkStatus();
}

// Each element of float4_e2m1fn_x2 is a byte with two values, which lengthen
// the last dimension.
absl::Status SplitPairs(Geometry& geometry) {
  if (geometry.sizes.empty()) geometry = {{1}, {1}, geometry.offset};
  const auto size = CheckedMultiply(geometry.sizes.back(), 2);
  if (!size || (*size > 2 && geometry.strides.back() != 1)) {
    return absl::UnimplementedError(
        "pairs of f4 are read only if the last stride is 1");
  }
  for (size_t d = 0; d < geometry.sizes.size(); ++d) {
    geometry.strides[d] = CheckedMultiply(geometry.strides[d], 2).value_or(0);
  }
  geometry.sizes.back() = *size;
  geometry.strides.back() = 1;
  return absl::OkStatus();
}

absl::Status ReadFlags(const Value& flags, Tensor& tensor) {
  const auto is_set = [&](absl::string_view name) {
    const Value* flag = Lookup(flags, name);
    return flag != nullptr && flag->number != 0;
  };
  tensor.is_conjugate = is_set("conj");
  tensor.is_negative = is_set("neg");
  const ElementType& type = ElementTypeOf(tensor.shape.element_type());
  if (tensor.is_negative && type.bytes == 1 && !type.is_integer()) {
    return Invalid("a tensor of ", type.name, " cannot be a negated view");
  }
  return absl::OkStatus();
}

absl::string_view TypeNameOf(const TensorFields& fields) {
  return fields.dtype != nullptr
             ? fields.dtype->text
             : ItemOf(*fields.storage->items[0], kStorageClass).text;
}

absl::StatusOr<Tensor> Check(const TensorFields& fields,
                             std::shared_ptr<Storage> storage) {
  const ElementType& type = ElementTypeOf(TypeNamed(TypeNameOf(fields)));
  if (!type.is_array()) {
    return absl::UnimplementedError("no element type matches " +
                                    Abbreviated(TypeNameOf(fields)));
  }
  Tensor tensor = {std::move(storage)};
  TF_ASSIGN_OR_RETURN(Geometry geometry,
                      GeometryOf(fields, tensor.storage->size / type.bytes));
  TF_RETURN_IF_ERROR(Place(geometry, type.bytes, tensor));
  if (type.bits == 4) TF_RETURN_IF_ERROR(SplitPairs(geometry));
  TF_ASSIGN_OR_RETURN(tensor.shape,
                      ShapeUtil::MakeValidatedShape(type.type, geometry.sizes));
  if (const auto order = DenseOrder(geometry.sizes, geometry.strides)) {
    tensor.shape =
        ShapeUtil::MakeShapeWithDenseLayout(type.type, geometry.sizes, *order);
  } else {
    for (size_t d = 0; d < geometry.sizes.size(); ++d) {
      // The stride of a single index is never used, and may be any number.
      tensor.strides.push_back(geometry.sizes[d] > 1 ? geometry.strides[d] : 0);
    }
  }
  if (fields.flags != nullptr) {
    TF_RETURN_IF_ERROR(ReadFlags(*fields.flags, tensor));
  }
  return tensor;
}

// All of its storage, and which part of that it is.
StoredForm StoredFormOf(const TensorFields& fields,
                        const std::shared_ptr<Storage>& storage,
                        const std::string& context) {
  std::string description(TypeNameOf(fields));
  if (const auto geometry = GeometryOf(fields, 0); geometry.ok()) {
    absl::StrAppend(&description, " ", IndexText(geometry->sizes), " strides ",
                    IndexText(geometry->strides), " from ", geometry->offset);
  }
  for (const char* flag : {"conj", "neg"}) {
    if (fields.flags != nullptr && Lookup(*fields.flags, flag) != nullptr) {
      absl::StrAppend(&description, " ", flag);
    }
  }
  const auto data = [storage, context]() -> absl::StatusOr<InputFile> {
    absl::StatusOr<InputFile> bytes = storage->open();
    TF_RETURN_IF_ERROR(WithContext(context, bytes.status()));
    if (storage->verify != nullptr && !storage->is_verified) {
      TF_RETURN_IF_ERROR(
          WithContext(context, Verify(*storage, *bytes, 0, 0, nullptr)));
    }
    return bytes;
  };
  return {"torch_storage", data, description};
}

}  // namespace

absl::StatusOr<io::Entry> TensorEntry(const std::string& name,
                                      const TensorFields& fields,
                                      const SavedObject& object,
                                      const io::ReadOptions& options) {
  const std::string context = EntryContext(object.pickle->file.name(), name);
  if (!IsStorage(*fields.storage)) {
    return Invalid(context, ": the tensor has no storage");
  }
  const std::string key(ItemOf(*fields.storage->items[0], kStorageKey).text);
  const auto found = object.storages.find(key);
  if (found == object.storages.end()) {
    return absl::DataLossError(absl::StrCat(
        context, ": the storage ", Quoted(key), " is not in the file"));
  }
  absl::StatusOr<Tensor> tensor = Check(fields, found->second);
  const absl::Status status = WithContext(context, tensor.status());
  if (absl::IsUnimplemented(status)) {
    return OpaqueEntry(name, status,
                       StoredFormOf(fields, found->second, context));
  }
  TF_RETURN_IF_ERROR(status);
  const Shape shape = tensor->shape;
  return io::Entry(
      name, shape,
      std::make_shared<TensorSource>(*std::move(tensor), context, options));
}

}  // namespace xla::internal::torch
