// What XLA's programs call first. xlit has nothing to set up.

#ifndef TSL_PLATFORM_INIT_MAIN_H_
#define TSL_PLATFORM_INIT_MAIN_H_

namespace tsl::port {

inline void InitMain(const char* /*usage*/, int* /*argc*/, char*** /*argv*/) {}

}  // namespace tsl::port

#endif  // TSL_PLATFORM_INIT_MAIN_H_
