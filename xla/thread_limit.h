// xla::ScopedThreadLimit, which caps the threads that xlit's calls start.

#ifndef XLA_THREAD_LIMIT_H_
#define XLA_THREAD_LIMIT_H_

#include "xla/base/parallel.h"  // IWYU pragma: export

#endif  // XLA_THREAD_LIMIT_H_
