// Makes, checks and returns the arrays of operations.

#ifndef XLA_OPS_INTERNAL_ARRAYS_H_
#define XLA_OPS_INTERNAL_ARRAYS_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/status_macros.h"
#include "xla/literal/literal_errors.h"
#include "xla/ops/operand.h"
#include "xla/view/array_view.h"

namespace xla::ops::internal {

using ::xla::internal::ArrayView;
using ::xla::internal::Braced;
using ::xla::internal::Counted;
using ::xla::internal::DivideRoundingUp;
using ::xla::internal::ElementType;
using ::xla::internal::ElementTypeOf;
using ::xla::internal::Invalid;
using ::xla::internal::Strides;
using ::xla::internal::WithContext;

struct OperandAccess {
  static const ArrayView& View(const Operand& array) { return array.view_; }
  static ArrayView& View(Operand& array) { return array.view_; }
  static const std::shared_ptr<Literal>& Owner(const Operand& array) {
    return array.owner_;
  }
  static bool IsNumber(const Operand& array) { return array.is_number_; }
};

inline const ArrayView& ViewOf(const Operand& array) {
  return OperandAccess::View(array);
}

// ---- Making ----

// A row-major array whose elements are uninitialised, or that has none.
Operand Allocate(PrimitiveType type, Dimensions sizes, bool with_values = true);

// An uninitialised scalar of an array type.
Literal NewScalar(PrimitiveType type);

// Whether the array is row-major, and is all of some memory that it alone owns.
bool IsWritable(const Operand& array);

// The array itself if it is writable, or row-major; else a copy that is.
Operand Writable(Operand array);
Operand RowMajor(Operand array);

// For a writable array, or a view of one.
inline char* MutableData(const Operand& array) {
  return const_cast<char*>(ViewOf(array).data);
}
void Overwrite(const Operand& array, const Operand& with);

// Other elements of the same memory, from `offset` elements after the first.
Operand Restride(Operand array, Dimensions sizes, Dimensions strides,
                 int64_t offset = 0);

// The same bits as another type of the same width.
Operand Retype(Operand array, PrimitiveType type);

// Converts a plain number to `type`. Other operands stay as they are.
Operand Adopt(Operand operand, PrimitiveType type);

// A list of one. Braces would copy, and so make it unwritable.
Operands Only(Operand operand);

// ---- Checking ----

// "f32[2,3]".
std::string Describe(const Operand& array);

// No product of sizes may overflow, even if another size is zero.
absl::Status CheckSizes(PrimitiveType type, Dimensions sizes);

// That the numbers are distinct and below `rank`. `what` names the list.
absl::Status CheckDimensions(absl::string_view what, Dimensions numbers,
                             int64_t rank);

// That a list has an entry for each dimension.
absl::Status CheckLength(absl::string_view what, size_t length,
                         const Operand& array);

// That there is at least one array, and that all have the same sizes.
absl::Status CheckSameSizes(absl::Span<const Operand> arrays);

// Adopt, for an operand that must be a scalar of `type`.
Operand ScalarOf(absl::string_view what, Operand operand, PrimitiveType type);

absl::Status FirstError(absl::Span<const Operand> operands);
bool HaveValues(absl::Span<const Operand> operands);

// ---- Lists of dimensions ----

DimensionVector Joined(Dimensions first, Dimensions second,
                       Dimensions third = {});
// The numbers below `rank` that are not among `numbers`.
DimensionVector Others(int64_t rank, Dimensions numbers = {});
DimensionVector Picked(Dimensions values, Dimensions places);

// ---- Returning ----

// The result of the public function `name`, which an error starts with.
absl::StatusOr<Literal> Finish(absl::string_view name, Operand result);
absl::StatusOr<Literal> FinishAll(absl::string_view name,
                                  absl::StatusOr<Operands> results);

// The reverse of FinishAll.
absl::StatusOr<Operands> Untuple(absl::StatusOr<Literal> result);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_ARRAYS_H_
