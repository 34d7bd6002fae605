#include "xla/input_options.h"

#include "xla/base/logging.h"

namespace xla::internal {

void Warn(const WarningCallback& callback, const std::string& message) {
  if (callback) {
    callback(message);
  } else {
    LOG(WARNING) << message;
  }
}

}  // namespace xla::internal
