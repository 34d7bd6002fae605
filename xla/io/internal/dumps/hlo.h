// The text of Literal::ToString; or an HLO module, whose constants are its
// entries.

#ifndef XLA_IO_INTERNAL_DUMPS_HLO_H_
#define XLA_IO_INTERNAL_DUMPS_HLO_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kHloFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_HLO_H_
