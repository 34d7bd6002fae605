// reinterpret_cast, under the name that XLA's code uses. Nothing is checked.

#ifndef XLA_TSL_UTIL_SAFE_REINTERPRET_CAST_H_
#define XLA_TSL_UTIL_SAFE_REINTERPRET_CAST_H_

namespace tsl {

template <typename To, typename From>
To safe_reinterpret_cast(From from) {  // NOLINT(readability-identifier-naming)
  return reinterpret_cast<To>(from);   // NOLINT(performance-no-int-to-ptr)
}

}  // namespace tsl

#endif  // XLA_TSL_UTIL_SAFE_REINTERPRET_CAST_H_
