#include "xla/ops/internal/walk.h"

#include <algorithm>
#include <cstring>

#include "xla/kernels/vectorized.h"

namespace xla::ops::internal {

using ::xla::internal::LoadUnaligned;
using ::xla::internal::StoreUnaligned;

Walk::Walk(absl::Span<const int64_t> sizes, absl::Span<const int64_t> strides,
           int64_t element_bytes)
    : element_bytes_(element_bytes) {
  for (size_t d = sizes.size(); d-- > 0;) {
    if (sizes[d] == 1) continue;
    count_ *= sizes[d];
    if (!axes_.empty() &&
        strides[d] == axes_.back().size * axes_.back().stride) {
      axes_.back().size *= sizes[d];
    } else {
      axes_.push_back({sizes[d], strides[d]});
    }
  }
  if (axes_.empty()) axes_.push_back({1, 1});
}

Walk::Walk(const xla::internal::ArrayView& view, size_t first, size_t rank)
    : Walk(absl::MakeConstSpan(view.extents).subspan(first, rank),
           absl::MakeConstSpan(view.strides).subspan(first, rank),
           view.element_bytes) {}

int64_t Walk::Offset(int64_t position) const {
  int64_t offset = 0;
  for (const Axis& axis : axes_) {
    if (position < axis.size) return offset + position * axis.stride;
    offset += position % axis.size * axis.stride;
    position /= axis.size;
  }
  return offset;
}

// Calls visit(offset, done, length) for each stretch along the fastest axis.
template <typename Visitor>
void Walk::ForEachRow(int64_t begin, int64_t count, Visitor visit) const {
  if (count == 0) return;
  absl::InlinedVector<int64_t, 4> indices(axes_.size());
  int64_t* const index = indices.data();
  const Axis* const axes = axes_.data();
  int64_t offset = Offset(begin);
  for (size_t d = 0; begin > 0; ++d) {
    index[d] = begin % axes[d].size;
    begin /= axes[d].size;
  }
  for (int64_t done = 0;;) {
    const int64_t length = std::min(count - done, axes[0].size - index[0]);
    visit(offset, done, length);
    done += length;
    if (done == count) return;
    size_t d = 0;
    do {
      offset -= index[d] * axes[d].stride;
      index[d++] = 0;
    } while (index[d] + 1 == axes[d].size);
    ++index[d];
    offset += axes[d].stride;
  }
}

void Walk::Offsets(int64_t begin, int64_t count, int64_t* offsets) const {
  const int64_t stride = axes_[0].stride;
  ForEachRow(begin, count, [=](int64_t offset, int64_t done, int64_t length) {
    for (int64_t i = 0; i < length; ++i) {
      offsets[done + i] = offset + i * stride;
    }
  });
}

const char* Walk::Read(const char* base, int64_t begin, int64_t count,
                       char* buffer) const {
  const int64_t stride = axes_[0].stride;
  if (count == 1 ||
      (stride == 1 &&
       (axes_.size() == 1 || begin % axes_[0].size + count <= axes_[0].size))) {
    return base + Offset(begin) * element_bytes_;
  }
  if (stride == 0 && Repeats(begin, count)) {
    FillElements(element_bytes_, base + Offset(begin) * element_bytes_, count,
                 buffer);
    return buffer;
  }
  VisitWord(element_bytes_, [&](auto word) {
    using Word = decltype(word);
    constexpr auto kBytes = int64_t{sizeof(Word)};
    ForEachRow(begin, count, [=](int64_t offset, int64_t done, int64_t length) {
      const char* from = base + offset * kBytes;
      char* to = buffer + done * kBytes;
      if (stride == 1) {
        std::memcpy(to, from, length * kBytes);
      } else if (stride == 0) {
        const auto element = LoadUnaligned<Word>(from);
        for (int64_t i = 0; i < length; ++i) StoreUnaligned(element, to, i);
      } else {
        for (int64_t i = 0; i < length; ++i) {
          StoreUnaligned(LoadUnaligned<Word>(from, i * stride), to, i);
        }
      }
    });
  });
  return buffer;
}

bool Walk::Repeats(int64_t begin, int64_t count) const {
  if (axes_[0].stride != 0) return axes_.size() == 2 && axes_[1].stride == 0;
  return axes_.size() == 1 || begin % axes_[0].size + count <= axes_[0].size;
}

void GatherElements(int64_t element_bytes, const char* base,
                    absl::Span<const int64_t> offsets, char* run) {
  VisitWord(element_bytes, [=](auto word) {
    for (size_t i = 0; i < offsets.size(); ++i) {
      StoreUnaligned(LoadUnaligned<decltype(word)>(base, offsets[i]), run, i);
    }
  });
}

void ScatterElements(int64_t element_bytes, const char* run,
                     absl::Span<const int64_t> offsets, char* base) {
  VisitWord(element_bytes, [=](auto word) {
    for (size_t i = 0; i < offsets.size(); ++i) {
      StoreUnaligned(LoadUnaligned<decltype(word)>(run, i), base, offsets[i]);
    }
  });
}

void FillElements(int64_t element_bytes, const char* element, int64_t count,
                  char* run) {
  VisitWord(element_bytes, [=](auto word) {
    word = LoadUnaligned<decltype(word)>(element);
    xla::internal::Vectorized([word, count, run] {
      for (int64_t i = 0; i < count; ++i) StoreUnaligned(word, run, i);
    });
  });
}

}  // namespace xla::ops::internal
