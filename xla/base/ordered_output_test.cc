#include "xla/base/ordered_output.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>
#include <thread>

#include "gmock/gmock.h"
#include "xla/base/parallel.h"

namespace xla::internal {
namespace {

char* WriteLetter(int64_t piece, char* out) {
  return std::fill_n(out, 1, static_cast<char>('a' + piece % 26));
}

TEST(OrderedOutputTest, PiecesArriveInOrderUntilTheSinkFails) {
  const ScopedThreadLimit limit(4);
  std::string text;
  const absl::Status status =
      WritePiecesInOrder(1000, 1, WriteLetter, [&](absl::string_view piece) {
        text += std::string(piece);
        return piece == "j" ? absl::DataLossError("full") : absl::OkStatus();
      });
  EXPECT_EQ(status.message(), "full");
  EXPECT_EQ(text, "abcdefghij");
}

TEST(OrderedOutputTest, AnExceptionOnTheCallingThreadStopsTheOthers) {
  const ScopedThreadLimit limit(2);
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> other_started = false;
  const auto prepare = [&](int64_t piece, char* out) {
    if (std::this_thread::get_id() == caller) {
      while (!other_started) std::this_thread::yield();
      throw std::runtime_error("no piece");
    }
    other_started = true;
    return WriteLetter(piece, out);
  };
  const auto sink = [](absl::string_view) { return absl::OkStatus(); };
  EXPECT_THROW(WritePiecesInOrder(INT64_MAX, 1, prepare, sink).IgnoreError(),
               std::runtime_error);
}

}  // namespace
}  // namespace xla::internal
