// The same bits as another type of the same size.

#ifndef XLA_BIT_CAST_H_
#define XLA_BIT_CAST_H_

#include "absl/base/casts.h"
#include "xla/types.h"  // IWYU pragma: export

namespace xla {

template <typename To, typename From>
To BitCast(From value) {
  return absl::bit_cast<To>(value);
}

}  // namespace xla

#endif  // XLA_BIT_CAST_H_
