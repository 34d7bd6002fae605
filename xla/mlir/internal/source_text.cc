#include "xla/mlir/internal/source_text.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "xla/base/status_macros.h"
#include "xla/base/text_encoding.h"

namespace xla::internal::mlir_text {
namespace {

constexpr absl::string_view kHexStart = "\"0x";

size_t CountHexDigits(absl::string_view text) {
  // Whole chunks are tested without a branch, which the compiler vectorises.
  constexpr size_t kChunk = 64;
  size_t count = 0;
  for (; count + kChunk <= text.size(); count += kChunk) {
    uint8_t others = 0;
    for (size_t i = 0; i < kChunk; ++i) {
      const uint8_t c = text.data()[count + i];
      others |= static_cast<uint8_t>(static_cast<uint8_t>(c - '0') > 9) &
                static_cast<uint8_t>(static_cast<uint8_t>((c | 32) - 'a') > 5);
    }
    if (others != 0) break;
  }
  while (count < text.size() && absl::ascii_isxdigit(text[count])) ++count;
  return count;
}

}  // namespace

absl::StatusOr<SourceText> SourceText::Read(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(InputFile decoded, DecodeText(file));
  SourceText source(std::move(decoded));
  int64_t offset = 0;
  bool in_digits = false;
  TF_RETURN_IF_ERROR(source.file_.ForEachBlock([&](absl::string_view block) {
    while (!block.empty()) {
      const size_t count =
          in_digits ? CountHexDigits(block)
                    : std::min(block.find('x'), block.size() - 1) + 1;
      offset += static_cast<int64_t>(count);
      if (in_digits) {
        source.gaps_.back().size += static_cast<int64_t>(count);
        in_digits = count == block.size();
      } else {
        source.text_.append(block.data(), count);
        in_digits = absl::EndsWith(source.text_, kHexStart);
        if (in_digits) source.gaps_.push_back({source.text_.size(), offset, 0});
      }
      block.remove_prefix(count);
    }
    return absl::OkStatus();
  }));
  return source;
}

std::vector<SourceText::Gap>::const_iterator SourceText::FirstGapAfter(
    const char* place) const {
  return std::partition_point(gaps_.begin(), gaps_.end(), [&](const Gap& gap) {
    return text_.data() + gap.position <= place;
  });
}

std::optional<InputFile> SourceText::DigitsOf(absl::string_view token) const {
  if (token != "\"0x\"") return std::nullopt;
  const Gap& gap = *FirstGapAfter(token.data());
  return file_.Part(gap.offset, gap.size);
}

absl::Status SourceText::Restore(absl::string_view part, ByteSink sink) const {
  for (auto gap = FirstGapAfter(part.data()); gap != gaps_.end(); ++gap) {
    const size_t length = text_.data() + gap->position - part.data();
    if (length > part.size()) break;
    TF_RETURN_IF_ERROR(sink(part.substr(0, length)));
    TF_RETURN_IF_ERROR(file_.Part(gap->offset, gap->size).ForEachBlock(sink));
    part.remove_prefix(length);
  }
  return sink(part);
}

}  // namespace xla::internal::mlir_text
