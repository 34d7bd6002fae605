// TSL's names for compiler attributes and hints.

#ifndef XLA_TSL_PLATFORM_MACROS_H_
#define XLA_TSL_PLATFORM_MACROS_H_

#include "absl/base/attributes.h"
#include "absl/base/macros.h"
#include "absl/base/optimization.h"

#define TF_ATTRIBUTE_ALWAYS_INLINE ABSL_ATTRIBUTE_ALWAYS_INLINE
#define TF_ATTRIBUTE_COLD ABSL_ATTRIBUTE_COLD
#define TF_ATTRIBUTE_NOINLINE ABSL_ATTRIBUTE_NOINLINE
#define TF_ATTRIBUTE_NORETURN ABSL_ATTRIBUTE_NORETURN
#define TF_ATTRIBUTE_UNUSED ABSL_ATTRIBUTE_UNUSED
#define TF_ATTRIBUTE_WEAK ABSL_ATTRIBUTE_WEAK
#define TF_CONST_INIT ABSL_CONST_INIT
#define TF_MUST_USE_RESULT ABSL_MUST_USE_RESULT
#define TF_PACKED ABSL_ATTRIBUTE_PACKED
#define TF_PRINTF_ATTRIBUTE ABSL_PRINTF_ATTRIBUTE
#define TF_SCANF_ATTRIBUTE ABSL_SCANF_ATTRIBUTE

#define TF_ARRAYSIZE ABSL_ARRAYSIZE
#define TF_FALLTHROUGH_INTENDED [[fallthrough]]
#define TF_PREDICT_FALSE ABSL_PREDICT_FALSE
#define TF_PREDICT_TRUE ABSL_PREDICT_TRUE
#define TF_UNUSED_VARIABLE(variable) static_cast<void>(variable)

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define TF_DISALLOW_COPY_AND_ASSIGN(Class) \
  Class& operator=(const Class&) = delete; \
  Class(const Class&) = delete
// NOLINTEND(bugprone-macro-parentheses)

#endif  // XLA_TSL_PLATFORM_MACROS_H_
