#include "xla/kernels/format.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/base/casts.h"
#include "gtest/gtest.h"
#include "xla/kernels/test_support.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

XLA_TEST_ON_EACH_INSTRUCTION_SET(RunFormatterTest);

void ExpectTextOfSingleElements(const ElementType& type, const void* elements,
                                int64_t count) {
  RunFormatter run(type.type, elements, count);
  std::array<char, kFormatRoom> text;
  for (int64_t i = 0; i < count; ++i) {
    ASSERT_EQ(std::string(text.data(), run.WriteNext(text.data())),
              FormatElement(type.type, static_cast<const char*>(elements) +
                                           i * type.bytes))
        << type.name << " element " << i;
  }
}

TEST_P(RunFormatterTest, RandomBitsOfEveryWidthPrintAsSingleElementsDo) {
  const std::string bytes = RandomBytes(400'001);
  for (const PrimitiveType type : {S8, BF16, F32, F64, C128}) {
    const ElementType& row = ElementTypeOf(type);
    ExpectTextOfSingleElements(row, &bytes[1], type == F32 ? 100'000 : 1000);
  }
}

// Where the count of digits, the notation or the size of a step changes.
TEST_P(RunFormatterTest,
       RoundNumbersAndTheirNeighboursPrintAsSingleElementsDo) {
  std::vector<uint32_t> patterns;
  const auto add = [&](double value) {
    const auto pattern = absl::bit_cast<uint32_t>(static_cast<float>(value));
    patterns.insert(patterns.end(),
                    {pattern - 1, pattern, pattern + 1, pattern ^ 1U << 31});
  };
  for (int exponent = -46; exponent <= 37; ++exponent) {
    for (const double digits :
         {1.0, 1.5, 1.25, 1.00001, 9.99999, 9.999995, 1.2345678}) {
      add(digits * std::pow(10.0, exponent));
    }
  }
  for (int exponent = -150; exponent <= 127; ++exponent) {
    for (const double digits : {1.0, 1.00048828125, 1.9990234375}) {
      add(std::ldexp(digits, exponent));
    }
  }
  for (const double special : {0.0, HUGE_VAL, std::nan("")}) add(special);
  patterns.resize(patterns.size() + kF32TextBatch);
  ExpectTextOfSingleElements(ElementTypeOf(F32), patterns.data(),
                             patterns.size());
}

}  // namespace
}  // namespace xla::internal
