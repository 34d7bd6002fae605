// Caps the threads that xlit's calls use:
//
//   ScopedThreadLimit one_thread(1);
//   Literal transposed = literal.Relayout(LayoutUtil::MakeLayout({0, 1}));
//
// The cap holds for calls from this thread while the object lives, and counts
// the caller. Without one, the variable XLIT_THREADS decides, and else the
// number of usable cores. Only large arrays use threads, which come from one
// shared pool, and no result depends on their number.

#ifndef XLA_THREAD_LIMIT_H_
#define XLA_THREAD_LIMIT_H_

#include "xla/base/parallel.h"  // IWYU pragma: export

#endif  // XLA_THREAD_LIMIT_H_
