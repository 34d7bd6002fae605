#include "xla/io/internal/containers/inflater.h"

#include <utility>

#include "isa-l/igzip_lib.h"
#include "xla/base/status_macros.h"

namespace xla::internal {

Inflater::Inflater(InputFile deflated)
    : rest_(std::move(deflated)), state_(std::make_unique<inflate_state>()) {
  isal_inflate_init(state_.get());
}

Inflater::~Inflater() = default;

absl::StatusOr<int64_t> Inflater::Read(char* out, uint32_t count) {
  constexpr int64_t kBlockBytes = int64_t{64} << 10;
  inflate_state& state = *state_;
  state.next_out = reinterpret_cast<uint8_t*>(out);
  state.avail_out = count;
  while (state.avail_out > 0 && state.block_state != ISAL_BLOCK_FINISH) {
    if (state.avail_in == 0) {
      TF_ASSIGN_OR_RETURN(const absl::string_view block,
                          rest_.Part(0, kBlockBytes).Read(scratch_));
      state.next_in =
          reinterpret_cast<uint8_t*>(const_cast<char*>(block.data()));
      state.avail_in = block.size();
      rest_ = rest_.Part(kBlockBytes);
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
