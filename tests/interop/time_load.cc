// time_load LOCATION prints the milliseconds of the fastest of seven loads, for
// a file that another program wrote.

#include <algorithm>
#include <chrono>
#include <iostream>

#include "xla/io/io.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  using Clock = std::chrono::steady_clock;
  Clock::duration best = Clock::duration::max();
  for (int i = 0; i < 7; ++i) {
    const Clock::time_point start = Clock::now();
    TF_CHECK_OK(xla::io::Load(argv[1]).status());
    best = std::min(best, Clock::now() - start);
  }
  std::cout << std::chrono::duration<double, std::milli>(best).count() << "\n";
}
