// Where XLA's tests look for the files that a failed comparison leaves.

#ifndef TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_PATH_H_
#define TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_PATH_H_

#include <cstdlib>
#include <string>

namespace tsl::io {

inline std::string JoinPath(const std::string& folder,
                            const std::string& name) {
  return folder + "/" + name;
}

inline bool GetTestUndeclaredOutputsDir(std::string* folder) {
  const char* value = std::getenv("TEST_UNDECLARED_OUTPUTS_DIR");
  if (value != nullptr) *folder = value;
  return value != nullptr;
}

}  // namespace tsl::io

#endif  // TESTS_UPSTREAM_SHIMS_TSL_PLATFORM_PATH_H_
