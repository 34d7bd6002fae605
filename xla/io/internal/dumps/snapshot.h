// The arguments and results of runs of a module: an HloSnapshot, an unoptimized
// one, or the literals of run_hlo_module; in binary or as text.

#ifndef XLA_IO_INTERNAL_DUMPS_SNAPSHOT_H_
#define XLA_IO_INTERNAL_DUMPS_SNAPSHOT_H_

#include "xla/io/internal/format.h"

namespace xla::internal {

extern const Format kSnapshotFormat;

}  // namespace xla::internal

#endif  // XLA_IO_INTERNAL_DUMPS_SNAPSHOT_H_
