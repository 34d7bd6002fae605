#include "xla/kernels/bit_packing.h"

#include <string>

#include "gtest/gtest.h"
#include "xla/kernels/test_support.h"

namespace xla::internal {
namespace {

TEST(BitPackingTest, FirstElementTakesTheLowestBits) {
  std::string packed(2, '#');
  PackBits(4, "\x01\x02\x0f", packed.data(), 3);
  EXPECT_EQ(packed, "\x21\x0f");
}

TEST(BitPackingTest, EveryCountAgreesWithShiftingOneByOne) {
  for (const int bits : {1, 2, 4, 6}) {
    for (int count = 0; count < 100; ++count) {
      const std::string in = RandomBytes(count);
      std::string low_bits = in + "#";
      std::string expected = std::string(PackedSize(bits, count), '\0') + "#";
      for (int i = 0; i < count; ++i) {
        low_bits[i] &= (1 << bits) - 1;
        for (int at = i * bits; at < (i + 1) * bits; ++at) {
          expected[at / 8] |= (low_bits[i] >> at % bits & 1) << at % 8;
        }
      }
      std::string packed(expected.size(), '#');
      PackBits(bits, in.data(), packed.data(), count);
      ASSERT_EQ(packed, expected);
      std::string unpacked(count + 1, '#');
      UnpackBits(bits, packed.data(), unpacked.data(), count);
      ASSERT_EQ(unpacked, low_bits);
    }
  }
}

TEST(SwapBytesTest, ReversesEachWordInPlace) {
  const auto swapped = [](int word_bytes) {
    std::string text = "abcdefgh";
    SwapBytes(word_bytes, text.data(), text.data(), 8 / word_bytes);
    return text;
  };
  EXPECT_EQ(swapped(1), "abcdefgh");
  EXPECT_EQ(swapped(2), "badcfehg");
  EXPECT_EQ(swapped(4), "dcbahgfe");
  EXPECT_EQ(swapped(8), "hgfedcba");
}

}  // namespace
}  // namespace xla::internal
