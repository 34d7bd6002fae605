#include "xla/io/internal/stored_array.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/base/message.h"
#include "xla/base/parallel.h"
#include "xla/io/internal/entry_source.h"
#include "xla/kernels/bit_packing.h"
#include "xla/slice/tensor_slice_boxes.h"

namespace xla::internal {
namespace {

// The longest stretch of a file that a slice reads at once.
constexpr int64_t kWindowBytes = int64_t{1} << 20;

// Reading a gap of this size costs as much as another call of the system.
constexpr int64_t kLongestGapRead = int64_t{16} << 10;

constexpr int64_t kBytesPerThread = int64_t{8} << 20;

class StoredSource final : public EntrySource {
 public:
  StoredSource(StoredArray array, std::string context, WarningCallback warn)
      : array_(std::move(array)),
        type_(ElementTypeOf(array_.shape.element_type())),
        context_(std::move(context)),
        on_warning_(std::move(warn)) {}

  absl::StatusOr<Literal> Read() const override {
    return ReadBox(WholeBox(array_.shape.dimensions()));
  }

  absl::StatusOr<std::shared_ptr<const LiteralBase>> View() const override {
    TF_ASSIGN_OR_RETURN(const std::optional<InputFile> plain, PlainBytes());
    if (!plain) return Values();
    TF_ASSIGN_OR_RETURN(const FileBytes mapped, plain->Map());
    if (mapped.bytes.empty() ||
        reinterpret_cast<uintptr_t>(mapped.bytes.data()) % type_.bytes != 0) {
      return Values();
    }
    return std::shared_ptr<const LiteralBase>(
        new BorrowingLiteral(mapped.bytes.data(), array_.shape),
        [mapped](const LiteralBase* view) { delete view; });
  }

  absl::StatusOr<std::optional<InputFile>> PlainBytes() const override {
    if (type_.bits < 8 || array_.encoding.big_endian ||
        !array_.strides.empty()) {
      return std::nullopt;
    }
    if (NeedsVerifying()) TF_RETURN_IF_ERROR(Verify(nullptr));
    return array_.bytes;
  }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    return ReadEach(boxes, [this](const Box& box) { return ReadBox(box); });
  }

 private:
  bool NeedsVerifying() const { return array_.verify != nullptr && !verified_; }

  absl::Status Verify(char* copy) const {
    TF_RETURN_IF_ERROR(WithContext(context_, array_.verify(copy)));
    verified_ = true;
    return absl::OkStatus();
  }

  absl::StatusOr<Literal> ReadBox(const Box& box) const {
    absl::StatusOr<Literal> part =
        Literal::Make(ShapeUtil::MakeShapeWithDenseLayout(
            type_.type, box.Extents(), array_.shape.layout().minor_to_major()));
    TF_RETURN_IF_ERROR(WithContext(context_, part.status()));
    if (array_.shape.dimensions() == box.Extents() &&
        array_.encoding.packed_bits == 0 && array_.strides.empty()) {
      auto* const out = static_cast<char*>(part->untyped_data());
      TF_RETURN_IF_ERROR(NeedsVerifying() ? Verify(out) : CopyWhole(out));
    } else if (part->element_count() > 0) {
      if (NeedsVerifying()) TF_RETURN_IF_ERROR(Verify(nullptr));
      const Strides strides = array_.strides.empty()
                                  ? ViewOf(array_.shape, nullptr).strides
                                  : array_.strides;
      std::string scratch;
      TF_RETURN_IF_ERROR(
          CopyInWindows(absl::c_inner_product(box.start, strides, int64_t{0}),
                        strides, MutableViewOf(*part), scratch));
    }
    TF_RETURN_IF_ERROR(DecodeElements(*part, array_.encoding.big_endian,
                                      context_, on_warning_));
    return part;
  }

  absl::Status CopyWhole(char* out) const {
    std::mutex mutex;
    absl::Status status;
    ParallelFor(array_.bytes.size(), kBytesPerThread,
                [&](int64_t begin, int64_t end) {
                  const absl::Status copied =
                      array_.bytes.Part(begin, end - begin).CopyTo(out + begin);
                  const std::lock_guard<std::mutex> lock(mutex);
                  status.Update(copied);
                });
    return status;
  }

  // Fills `to` from the elements at `strides` from the `first`, halving the
  // work along its longest stride until it lies densely within a window.
  absl::Status CopyInWindows(int64_t first, const Strides& strides,
                             const MutableArrayView& to,
                             std::string& scratch) const {
    int64_t span = 1;
    int widest = -1;
    for (int d = 0; d < static_cast<int>(strides.size()); ++d) {
      span += (to.extents[d] - 1) * strides[d];
      if (to.extents[d] > 1 && (widest < 0 || strides[d] > strides[widest])) {
        widest = d;
      }
    }
    // What lies between two indices of the widest dimension.
    const int64_t gap =
        widest < 0 ? 0 : to.extents[widest] * strides[widest] - span;
    if (span * type_.bytes <= kWindowBytes &&
        gap * type_.bytes <= kLongestGapRead) {
      return CopyWindow(first, span, strides, to, scratch);
    }
    const int64_t half = to.extents[widest] / 2;
    Box front = WholeBox(to.extents);
    Box back = front;
    front.limit[widest] = back.start[widest] = half;
    TF_RETURN_IF_ERROR(CopyInWindows(
        first, strides, to.Slice(front.start, front.limit), scratch));
    return CopyInWindows(first + half * strides[widest], strides,
                         to.Slice(back.start, back.limit), scratch);
  }

  absl::Status CopyWindow(int64_t first, int64_t span, const Strides& strides,
                          const MutableArrayView& to,
                          std::string& scratch) const {
    const int bits = array_.encoding.packed_bits;
    // Every eighth packed element starts a byte.
    const int64_t skipped = bits == 0 ? 0 : first % 8;
    const auto bytes_of = [&](int64_t count) {
      return bits == 0 ? count * type_.bytes : PackedSize(bits, count);
    };
    TF_ASSIGN_OR_RETURN(
        const absl::string_view window,
        array_.bytes.Part(bytes_of(first - skipped), bytes_of(skipped + span))
            .Read(scratch));
    const char* from = window.data();
    std::vector<char> unpacked;
    if (bits != 0) {
      unpacked.resize(skipped + span);
      UnpackBits(bits, from, unpacked.data(), skipped + span);
      from = unpacked.data() + skipped;
    }
    CopyStrided(to.extents, type_.bytes, {from, strides}, to.strided());
    return absl::OkStatus();
  }

  const StoredArray array_;
  const ElementType& type_;
  const std::string context_;
  const WarningCallback on_warning_;
  mutable std::atomic<bool> verified_{false};
};

}  // namespace

io::Entry StoredEntry(std::string name, StoredArray array,
                      const WarningCallback& on_warning) {
  std::string context = EntryContext(array.bytes.name(), name);
  Shape shape = array.shape;
  return {std::move(name), std::move(shape),
          StoredSourceOf(std::move(array), std::move(context), on_warning)};
}

std::shared_ptr<EntrySource> StoredSourceOf(StoredArray array,
                                            std::string context,
                                            const WarningCallback& on_warning) {
  return std::make_shared<StoredSource>(std::move(array), std::move(context),
                                        on_warning);
}

absl::Status DecodeElements(MutableLiteralBase& array, bool big_endian,
                            absl::string_view context,
                            const WarningCallback& on_warning) {
  const ElementType& type = ElementTypeOf(array.shape().element_type());
  const absl::Span<uint8_t> bytes(static_cast<uint8_t*>(array.untyped_data()),
                                  array.size_bytes());
  if (big_endian) {
    const int word = ElementTypeOf(type.part_type()).bytes;
    SwapBytes(word, bytes.data(), bytes.data(), bytes.size() / word);
  }
  if (type.bits >= 8) return absl::OkStatus();

  const auto mask = static_cast<uint8_t>(type.value_mask());
  uint8_t all_bits = 0;
  for (const uint8_t byte : bytes) all_bits |= byte;
  if (all_bits <= mask) return absl::OkStatus();
  if (type.is_pred()) {
    for (uint8_t& byte : bytes) byte = byte != 0 ? 1 : 0;
    Warn(on_warning, absl::StrCat(context, ": bytes above 1 are read as true"));
    return absl::OkStatus();
  }
  for (uint8_t& byte : bytes) {
    if (!IsNarrowElement(byte, mask, type.is_signed())) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "%s: the byte 0x%02x is no %s; each element takes a byte of its own",
          context, byte, type.name));
    }
    byte &= mask;
  }
  return absl::OkStatus();
}

}  // namespace xla::internal
