// The longer templates of xla/literal.h, which includes this file at its end.

#ifndef XLA_LITERAL_LITERAL_INL_H_
#define XLA_LITERAL_LITERAL_INL_H_

#include <memory>
#include <string>
#include <type_traits>

#include "xla/literal.h"
#include "xla/literal/literal_cells.h"

namespace xla {

template <typename NativeT>
Literal LiteralBase::Replicate(int64_t times) const {
  root_->CheckType<NativeT>("Replicate");
  return Repeat(times);
}

template <typename NativeT>
void LiteralBase::EachCell(
    absl::FunctionRef<void(absl::Span<const int64_t>, NativeT)> per_cell)
    const {
  root_->CheckType<NativeT>("EachCell");
  internal::ForEachCell(*root_, internal::CellOrder::kIndex,
                        [&](char* cell, absl::Span<const int64_t> index, int) {
                          per_cell(index, internal::LoadElement<NativeT>(cell));
                        });
}

template <typename NativeT>
bool LiteralBase::EachCellUntilFailure(
    absl::FunctionRef<bool(absl::Span<const int64_t>, NativeT)> per_cell)
    const {
  root_->CheckType<NativeT>("EachCellUntilFailure");
  const DimensionVector extents = root_->extents();
  if (Product(extents) == 0) return true;
  DimensionVector index = root_->Origin();
  do {
    if (!per_cell(index, Get<NativeT>(index))) return false;
  } while (internal::NextIndex(extents, absl::MakeSpan(index)));
  return true;
}

template <typename NativeT>
void MutableLiteralBase::MutableEachCell(
    absl::FunctionRef<NativeT(absl::Span<const int64_t>, NativeT)> per_cell) {
  piece_.CheckType<NativeT>("MutableEachCell");
  internal::ForEachCell(
      piece_, internal::CellOrder::kIndex,
      [&](char* cell, absl::Span<const int64_t> index, int) {
        internal::StoreUnaligned(
            per_cell(index, internal::LoadElement<NativeT>(cell)), cell);
      });
}

template <typename NativeT>
void MutableLiteralBase::PopulateR1(absl::Span<const NativeT> values) {
  piece_.CheckType<NativeT>("PopulateR1");
  internal::StoreRowMajor(piece_, {static_cast<int64_t>(values.size())},
                          values.data());
}

template <typename NativeT>
void MutableLiteralBase::PopulateR2(
    std::initializer_list<std::initializer_list<NativeT>> values) {
  using List = internal::NestedList<NativeT, 2>;
  piece_.CheckType<NativeT>("PopulateR2");
  DimensionVector dimensions = List::Dimensions(values);
  // A list without rows says nothing about their length.
  if (values.size() == 0 && shape().rank() == 2) {
    dimensions[1] = piece_.extent(1);
  }
  const auto flat = std::make_unique<NativeT[]>(dimensions[0] * dimensions[1]);
  NativeT* out = flat.get();
  List::Flatten(values, dimensions.data(), out);
  internal::StoreRowMajor(piece_, dimensions, flat.get());
}

template <typename NativeT>
void MutableLiteralBase::PopulateFromArray(const Array<NativeT>& values) {
  piece_.CheckType<NativeT>("PopulateFromArray");
  internal::StoreRowMajor(piece_, values.dimensions(), values.data());
}

template <typename NativeT>
void MutableLiteralBase::PopulateWithValue(NativeT value) {
  piece_.CheckType<NativeT>("PopulateWithValue");
  internal::FillCells(piece_, &value);
}

template <typename NativeT, typename Generator>
absl::Status MutableLiteralBase::Populate(Generator&& generator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray(
      "Populate", primitive_util::NativeToPrimitiveType<NativeT>()));
  internal::ForEachCell(piece_, internal::CellOrder::kMemory,
                        [&](char* cell, absl::Span<const int64_t> index, int) {
                          internal::StoreUnaligned<NativeT>(generator(index),
                                                            cell);
                        });
  return absl::OkStatus();
}

template <typename NativeT>
absl::Status MutableLiteralBase::PopulateParallel(
    absl::FunctionRef<NativeT(absl::Span<const int64_t>, int)> generator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray(
      "PopulateParallel", primitive_util::NativeToPrimitiveType<NativeT>()));
  internal::ForEachCell(
      piece_, internal::CellOrder::kParallel,
      [&](char* cell, absl::Span<const int64_t> index, int thread) {
        internal::StoreUnaligned(generator(index, thread), cell);
      });
  return absl::OkStatus();
}

template <typename NativeT, typename Generator>
absl::Status MutableLiteralBase::PopulateLinear(Generator&& generator) {
  TF_RETURN_IF_ERROR(piece_.CheckArray(
      "PopulateLinear", primitive_util::NativeToPrimitiveType<NativeT>()));
  char* const cells = piece_.data();
  for (int64_t i = 0, count = piece_.element_count(); i < count; ++i) {
    internal::StoreUnaligned<NativeT>(generator(i), cells, i);
  }
  return absl::OkStatus();
}

template <typename NativeT, typename Generator>
absl::Status MutableLiteralBase::PopulateLinearParallel(Generator&& generator) {
  TF_RETURN_IF_ERROR(
      piece_.CheckArray("PopulateLinearParallel",
                        primitive_util::NativeToPrimitiveType<NativeT>()));
  internal::ForEachRangeInParallel(
      piece_.element_count(), [&](int64_t begin, int64_t end, int thread) {
        char* const cells = piece_.data();
        for (int64_t i = begin; i < end; ++i) {
          internal::StoreUnaligned<NativeT>(generator(i, thread), cells, i);
        }
      });
  return absl::OkStatus();
}

template <typename InputIterator>
absl::StatusOr<Literal> Literal::Deserialize(InputIterator begin,
                                             InputIterator end) {
  if constexpr (std::is_convertible_v<InputIterator, const char*>) {
    return DeserializeFromString(absl::string_view(begin, end - begin));
  } else {
    // Sizes can be checked against the input only once its length is known.
    return DeserializeFromString(std::string(begin, end));
  }
}

}  // namespace xla

#endif  // XLA_LITERAL_LITERAL_INL_H_
