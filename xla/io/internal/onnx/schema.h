// What xlit needs of onnx.proto: the fields of a tensor, and its element types.

#ifndef XLA_IO_INTERNAL_ONNX_SCHEMA_H_
#define XLA_IO_INTERNAL_ONNX_SCHEMA_H_

#include <cstdint>

#include "xla/xla_data.pb.h"

namespace xla::internal::onnx {

// The fields of TensorProto.
inline constexpr int kDims = 1;
inline constexpr int kDataType = 2;
inline constexpr int kSegment = 3;
inline constexpr int kFloatData = 4;
inline constexpr int kInt32Data = 5;
inline constexpr int kStringData = 6;
inline constexpr int kInt64Data = 7;
inline constexpr int kName = 8;
inline constexpr int kRawData = 9;
inline constexpr int kDoubleData = 10;
inline constexpr int kUint64Data = 11;
inline constexpr int kDocString = 12;
inline constexpr int kExternalData = 13;
inline constexpr int kDataLocation = 14;
inline constexpr int kMetadataProps = 16;

inline constexpr uint64_t kStringType = 8;

struct DataType {
  uint64_t number;
  PrimitiveType type;
  int field;  // That holds the values if `raw_data` does not.
};

// clang-format off
inline constexpr DataType kDataTypes[] = {
    {1, F32, kFloatData},
    {2, U8, kInt32Data},
    {3, S8, kInt32Data},
    {4, U16, kInt32Data},
    {5, S16, kInt32Data},
    {6, S32, kInt32Data},
    {7, S64, kInt64Data},
    {9, PRED, kInt32Data},
    {10, F16, kInt32Data},
    {11, F64, kDoubleData},
    {12, U32, kUint64Data},
    {13, U64, kUint64Data},
    {14, C64, kFloatData},
    {15, C128, kDoubleData},
    {16, BF16, kInt32Data},
    {17, F8E4M3FN, kInt32Data},
    {18, F8E4M3FNUZ, kInt32Data},
    {19, F8E5M2, kInt32Data},
    {20, F8E5M2FNUZ, kInt32Data},
    {21, U4, kInt32Data},
    {22, S4, kInt32Data},
    {23, F4E2M1FN, kInt32Data},
    {24, F8E8M0FNU, kInt32Data},
    {25, U2, kInt32Data},
    {26, S2, kInt32Data},
    {27, F6E2M3FN, kInt32Data},
    {28, F6E3M2FN, kInt32Data},
};
// clang-format on

// These two give null if the other side has no such type.
constexpr const DataType* DataTypeNumbered(uint64_t number) {
  for (const DataType& row : kDataTypes) {
    if (row.number == number) return &row;
  }
  return nullptr;
}

constexpr const DataType* DataTypeOf(PrimitiveType type) {
  for (const DataType& row : kDataTypes) {
    if (row.type == type) return &row;
  }
  return nullptr;
}

}  // namespace xla::internal::onnx

#endif  // XLA_IO_INTERNAL_ONNX_SCHEMA_H_
