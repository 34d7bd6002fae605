// One elementwise operation for one element type, as a loop over runs.
//
// Loops exist only for a few wide types, called lanes. A kernel widens other
// types to their lane, computes, and rounds to the result's type. That rounds
// as if only once, since a lane has more than twice their precision.

#ifndef XLA_OPS_INTERNAL_KERNEL_H_
#define XLA_OPS_INTERNAL_KERNEL_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/ops/opcode.h"
#include "xla/xla_data.pb.h"

namespace xla::ops::internal {

// The longest run. A few of them fit the first-level cache.
inline constexpr int64_t kBlock = 1024;

struct Elementwise {
  Opcode opcode;
  bool total_order = false;
  PrimitiveType to = PRIMITIVE_TYPE_INVALID;  // Of the two conversions.
  int64_t exponent_bits = 0;
  int64_t mantissa_bits = 0;
};

// `out` may be one of `in` if their widths agree, and overlaps none otherwise.
struct Runs {
  std::array<const char*, 3> in;
  char* out;
  int64_t count;
};

struct Kernel;
using Loop = void (*)(const Kernel&, const Runs&);

struct Kernel {
  void Run(const Runs& runs) const;

  // The running totals of `in[1]`, from the one element `in[0]`. It needs
  // `scan`.
  void Scan(const Runs& runs) const;

  Elementwise operation;
  Loop loop;
  int arity;
  // The time for an element, in additions.
  int cost;
  PrimitiveType operand;
  PrimitiveType lane;
  PrimitiveType lane_result;
  PrimitiveType result;
  Loop scan = nullptr;
};

// For Select, `type` is that of the values. Clamp and total orders are made of
// other kernels, by Function. kOrderKey gives an s64 that sorts as the value.
absl::StatusOr<Kernel> KernelFor(const Elementwise& operation,
                                 PrimitiveType type);

// "Add", and the operation that HLO text calls "add".
absl::string_view NameOf(Opcode opcode);
std::optional<Opcode> OpcodeInHlo(absl::string_view name);

}  // namespace xla::ops::internal

#endif  // XLA_OPS_INTERNAL_KERNEL_H_
