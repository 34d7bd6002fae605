#include "xla/kernels/crc.h"

#include <string>

#include "gtest/gtest.h"
#include "xla/kernels/test_support.h"

namespace xla::internal {
namespace {

uint32_t BitByBit(uint32_t polynomial, absl::string_view bytes) {
  uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<uint8_t>(byte);
    for (int i = 0; i < 8; ++i)
      crc = crc >> 1 ^ (crc % 2 == 1 ? polynomial : 0);
  }
  return ~crc;
}

XLA_TEST_ON_EACH_INSTRUCTION_SET(CrcTest);

TEST_P(CrcTest, GivesThePublishedCheckValues) {
  EXPECT_EQ(Crc32("123456789"), 0xcbf43926);
  EXPECT_EQ(Crc32c("123456789"), 0xe3069283);
}

TEST_P(CrcTest, EveryLengthAndCutAgreesWithTheDefinition) {
  const std::string bytes = RandomBytes(700);
  for (size_t size = 0; size <= bytes.size(); ++size) {
    const std::string head = bytes.substr(0, size);
    ASSERT_EQ(Crc32(head), BitByBit(0xedb88320, head)) << size;
    ASSERT_EQ(Crc32c(bytes.substr(size), Crc32c(head)),
              BitByBit(0x82f63b78, bytes))
        << size;
  }
}

}  // namespace
}  // namespace xla::internal
