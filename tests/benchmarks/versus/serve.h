// How compare.py talks to a program that it times. The program prints the names
// of its rows on one line. Then, for each name that it reads, it prints that
// row's best time in seconds.

#ifndef TESTS_BENCHMARKS_VERSUS_SERVE_H_
#define TESTS_BENCHMARKS_VERSUS_SERVE_H_

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace xla {

// What is timed. A Setup makes one, along with its inputs.
using Work = std::function<void()>;
using Setup = std::function<Work()>;
using Rows = std::vector<std::pair<std::string, Setup>>;

template <typename T>
void Use(const T& result) {
  asm volatile("" : : "r"(&result) : "memory");
}

// The best of some batches, each of at least a millisecond.
inline double BestSeconds(const Work& work) {
  double best = 1e9;
  int64_t calls = 1;
  for (double total = 0; total < 0.02;) {
    const auto start = std::chrono::steady_clock::now();
    for (int64_t i = 0; i < calls; ++i) work();
    const std::chrono::duration<double> took =
        std::chrono::steady_clock::now() - start;
    if (took.count() < 1e-3) {
      calls *= 2;
      continue;
    }
    best = std::min(best, took.count() / static_cast<double>(calls));
    total += took.count();
  }
  return best;
}

inline void Serve(const Rows& rows) {
  for (const auto& row : rows) std::cout << row.first << " ";
  std::cout << std::endl;
  const std::map<std::string, Setup> setups(rows.begin(), rows.end());
  std::string prepared;
  Work work;
  for (std::string name; std::cin >> name; prepared = name) {
    if (name != prepared) {
      work = nullptr;  // Frees the last row's arrays first.
      work = setups.at(name)();
    }
    std::cout << BestSeconds(work) << std::endl;
  }
}

}  // namespace xla

#endif  // TESTS_BENCHMARKS_VERSUS_SERVE_H_
