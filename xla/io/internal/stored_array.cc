#include "xla/io/internal/stored_array.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "absl/base/call_once.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "xla/base/message.h"
#include "xla/base/parallel.h"
#include "xla/internal/tensor_slice_boxes.h"
#include "xla/io/internal/entry_source.h"
#include "xla/kernels/bit_packing.h"

namespace xla::internal {
namespace {

// The longest stretch of a file that is resident at one time.
constexpr int64_t kWindowBytes = int64_t{16} << 20;

// The system maps neighbours of a page that is touched, up to a huge page.
constexpr int64_t kFaultAroundBytes = int64_t{2} << 20;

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
    const bool aligned =
        reinterpret_cast<uintptr_t>(array_.bytes.data()) % type_.bytes == 0;
    if (!aligned || type_.bits < 8 || array_.encoding.big_endian) {
      return EntrySource::View();
    }
    TF_RETURN_IF_ERROR(Verify());
    return std::shared_ptr<const LiteralBase>(
        new BorrowingLiteral(array_.bytes.data(), array_.shape),
        [file = array_.file, bytes = array_.bytes](const LiteralBase* view) {
          delete view;
          file.Release(bytes);
        });
  }

  absl::StatusOr<std::vector<Literal>> ReadBoxes(
      absl::Span<const Box> boxes) const override {
    return ReadEach(boxes, [this](const Box& box) { return ReadBox(box); });
  }

 private:
  absl::Status Verify() const {
    if (array_.verify == nullptr) return absl::OkStatus();
    absl::call_once(verify_once_, [this] {
      verified_ = WithContext(context_, array_.verify());
    });
    return verified_;
  }

  absl::StatusOr<Literal> ReadBox(const Box& box) const {
    const bool is_whole = array_.shape.dimensions() == box.Extents();
    if (is_whole || array_.bytes.size() <= kAlwaysVerifiedBytes) {
      TF_RETURN_IF_ERROR(Verify());
    }
    absl::StatusOr<Literal> part =
        Literal::Make(ShapeUtil::MakeShapeWithDenseLayout(
            type_.type, box.Extents(), array_.shape.layout().minor_to_major()));
    TF_RETURN_IF_ERROR(WithContext(context_, part.status()));
    if (part->element_count() == 0) return part;
    if (is_whole && array_.encoding.packed_bits == 0) {
      CopyWhole(static_cast<char*>(part->untyped_data()));
    } else {
      const ArrayView whole = ViewOf(array_.shape, array_.bytes.data());
      int64_t first = 0;
      for (size_t d = 0; d < box.start.size(); ++d) {
        first += box.start[d] * whole.strides[d];
      }
      CopyInWindows(first, whole.strides, MutableViewOf(*part));
    }
    TF_RETURN_IF_ERROR(DecodeElements(*part, array_.encoding.big_endian,
                                      context_, on_warning_));
    return part;
  }

  // Each thread takes windows of its own, so that none waits for another.
  void CopyWhole(char* out) const {
    const int64_t size = ShapeUtil::ElementsIn(array_.shape) * type_.bytes;
    ParallelFor(size, kWindowBytes, [&](int64_t begin, int64_t end) {
      for (; begin < end; begin += kWindowBytes) {
        const absl::string_view window =
            array_.bytes.substr(begin, std::min(kWindowBytes, end - begin));
        CopyBytes(window.data(), out + begin, window.size());
        array_.file.Release(window);
      }
    });
  }

  // Fills `to` from the elements at `strides` from the `first`, halving the
  // work along its longest stride until it lies within a window.
  void CopyInWindows(int64_t first, const Strides& strides,
                     const MutableArrayView& to) const {
    int64_t span = 1;
    int widest = -1;
    for (int d = 0; d < static_cast<int>(strides.size()); ++d) {
      span += (to.extents[d] - 1) * strides[d];
      if (to.extents[d] > 1 && (widest < 0 || strides[d] > strides[widest])) {
        widest = d;
      }
    }
    if (span * type_.bytes <= kWindowBytes) {
      CopyWindow(first, span, strides, to);
      return;
    }
    const int64_t half = to.extents[widest] / 2;
    Box front = WholeBox(to.extents);
    Box back = front;
    front.limit[widest] = back.start[widest] = half;
    CopyInWindows(first, strides, to.Slice(front.start, front.limit));
    CopyInWindows(first + half * strides[widest], strides,
                  to.Slice(back.start, back.limit));
  }

  void CopyWindow(int64_t first, int64_t span, const Strides& strides,
                  const MutableArrayView& to) const {
    const int bits = array_.encoding.packed_bits;
    const int64_t per_byte = bits == 0 ? 1 : 8 / bits;
    const int64_t begin = first * type_.bytes / per_byte;
    const char* from = array_.bytes.data() + begin;
    std::vector<char> unpacked;
    if (bits != 0) {
      const int64_t skipped = first % per_byte;
      unpacked.resize(skipped + span);
      UnpackBits(bits, from, unpacked.data(), skipped + span);
      from = unpacked.data() + skipped;
    }
    CopyStrided(to.extents, type_.bytes, {from, strides}, to.strided());
    array_.file.Release(array_.bytes.substr(
        std::max<int64_t>(begin - kFaultAroundBytes, 0),
        span * type_.bytes / per_byte + 2 * kFaultAroundBytes));
  }

  const StoredArray array_;
  const ElementType& type_;
  const std::string context_;
  const WarningCallback on_warning_;
  mutable absl::once_flag verify_once_;
  mutable absl::Status verified_;
};

}  // namespace

io::Entry StoredEntry(std::string name, StoredArray array,
                      const WarningCallback& on_warning) {
  std::string context = EntryContext(array.file.name(), name);
  Shape shape = array.shape;
  return {std::move(name), std::move(shape),
          std::make_shared<StoredSource>(std::move(array), std::move(context),
                                         on_warning)};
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

absl::Status WriteRowMajor(const ArrayView& array, ByteSink sink) {
  absl::Status status;
  ForEachRun(array, [&](const char* run, int64_t count) {
    status = sink(absl::string_view(run, count * array.element_bytes));
    return status.ok();
  });
  return status;
}

}  // namespace xla::internal
