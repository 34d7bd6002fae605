// libFuzzer's entry points:
//
//   fuzzer --target=NAME [--seconds=N] [LIBFUZZER_FLAG...] [FOLDER|FILE...]
//
// Time is counted on the processor, where libFuzzer's own limits use the clock.
// So a busy machine neither shortens a run nor makes an input look like a hang.

#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <new>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "tests/fuzz/targets.h"
#include "xla/base/logging.h"

namespace {

constexpr int kSecondsForOneInput = 10;
constexpr size_t kLargestArrayNew = size_t{64} << 20;

xla::fuzz::Target target = nullptr;
int seconds = std::numeric_limits<int>::max();

void ReportHang(int) {
  constexpr absl::string_view kMessage = "ERROR: this input takes too long\n";
  static_cast<void>(write(STDERR_FILENO, kMessage.data(), kMessage.size()));
  std::abort();
}

}  // namespace

// LevelDB reserves whatever size a table claims for a block, and the reader
// catches the failure. The sanitizer's own operator would abort instead.
void* operator new[](size_t size) {
  if (size > kLargestArrayNew) throw std::bad_alloc();
  return operator new(size);
}
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete[](void* memory, size_t) noexcept {
  operator delete(memory);
}

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (int i = 1; i < *argc; ++i) {
    absl::string_view flag = (*argv)[i];
    if (absl::ConsumePrefix(&flag, "--target=")) {
      target = xla::fuzz::TargetNamed(flag);
    } else if (absl::ConsumePrefix(&flag, "--seconds=")) {
      CHECK(absl::SimpleAtoi(flag, &seconds)) << flag;
    }
  }
  CHECK(target != nullptr) << "--target must name a row of targets.cc";
  std::signal(SIGPROF, ReportHang);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  // libFuzzer takes this signal as a request to end in good order.
  if (std::clock() / CLOCKS_PER_SEC >= seconds) std::raise(SIGUSR1);
  const itimerval limit = {{}, {kSecondsForOneInput, 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);

  const std::vector<char> bytes(data, data + size - 1);
  const int choice = data[size - 1];
  target({{bytes.data(), bytes.size()}, choice % 4, choice / 4});
  return 0;
}
