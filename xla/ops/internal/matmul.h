// The one loop under products and convolutions.
//
// Each result is a sum of sums: 256 products are added in order, and then those
// sums in order. No product is fused with its addition.

#ifndef XLA_OPS_INTERNAL_MATMUL_H_
#define XLA_OPS_INTERNAL_MATMUL_H_

#include "xla/ops/internal/walk.h"
#include "xla/xla_data.pb.h"

namespace xla::ops::internal {

// A batch of matrices of any strides and any type. Both sides have as many
// matrices and as much `depth`, which is what the sum runs over.
struct Matrices {
  PrimitiveType type;
  const char* data;
  Walk batch;
  Walk rows;
  Walk depth;
};

// out[b, i, j] = the sum over k of a[b, i, k] b[b, j, k], row-major. The sum
// has `sum_type`: u32, u64, f32, f64, c64 or c128. Returns false
// if memory ran out.
bool MultiplyMatrices(const Matrices& a, const Matrices& b,
                      PrimitiveType sum_type, PrimitiveType out_type,
                      char* out);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_MATMUL_H_
