#include "xla/io/internal/numpy/inflater.h"

#include <algorithm>

#include "isa-l/igzip_lib.h"

namespace xla::internal {

Inflater::Inflater(const InputFile& file, absl::string_view deflated)
    : file_(file),
      deflated_(deflated),
      state_(std::make_unique<inflate_state>()) {
  isal_inflate_init(state_.get());
}

Inflater::~Inflater() = default;

absl::StatusOr<int64_t> Inflater::Read(char* out, uint32_t count) {
  constexpr size_t kBlockBytes = size_t{4} << 20;
  inflate_state& state = *state_;
  state.next_out = reinterpret_cast<uint8_t*>(out);
  state.avail_out = count;
  while (state.avail_out > 0 && state.block_state != ISAL_BLOCK_FINISH) {
    if (state.avail_in == 0) {
      // Two blocks, since the system may have mapped back into the earlier one.
      const size_t behind = std::min(offered_, 2 * kBlockBytes);
      file_.Release(deflated_.substr(offered_ - behind, behind));
      const absl::string_view block = deflated_.substr(offered_, kBlockBytes);
      state.next_in =
          reinterpret_cast<uint8_t*>(const_cast<char*>(block.data()));
      state.avail_in = block.size();
      offered_ += block.size();
    }
    const uint32_t before = state.avail_in + state.avail_out;
    if (isal_inflate(&state) != ISAL_DECOMP_OK ||
        (state.avail_in + state.avail_out == before &&
         state.block_state != ISAL_BLOCK_FINISH)) {
      return absl::DataLossError(
          "the member's deflated data is damaged or cut short");
    }
  }
  return count - state.avail_out;
}

}  // namespace xla::internal
