// An HloSnapshot: the arguments and the result of one run of a module.

#ifndef XLA_IO_INTERNAL_DUMPS_SNAPSHOT_H_
#define XLA_IO_INTERNAL_DUMPS_SNAPSHOT_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kSnapshotFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_SNAPSHOT_H_
