// ConstraintInterval, at XLA's path.

#ifndef XLA_TESTS_CONSTRAINT_STATE_H_
#define XLA_TESTS_CONSTRAINT_STATE_H_

#include "xla/literal_util_fake.h"  // IWYU pragma: export

#endif  // XLA_TESTS_CONSTRAINT_STATE_H_
