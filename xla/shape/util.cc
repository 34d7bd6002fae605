#include "xla/util.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "google/protobuf/text_format.h"
#include "xla/base/logging.h"
#include "xla/base/status_macros.h"
#include "xla/kernels/bit_packing.h"
#include "xla/numeric/number_text.h"

namespace xla {
namespace {

void CheckPacking(int bits, int64_t count, int64_t packed_bytes) {
  CHECK(internal::IsPackedWidth(bits))
      << "PackIntN and UnpackIntN take 1, 2, 4 or 6 bits, not " << bits;
  CHECK_GE(packed_bytes, internal::PackedSize(bits, count))
      << "PackIntN or UnpackIntN: too few bytes for " << count << " elements";
}

std::string Rate(double count, double nanoseconds, absl::string_view unit) {
  if (nanoseconds == 0) return absl::StrCat("NaN ", unit, "/s");
  double rate = count / nanoseconds * 1e9;
  absl::string_view prefix;
  for (const char* next : {"k", "M", "G", "T", "P", "E"}) {
    if (std::abs(rate) < 1000) break;
    rate /= 1000;
    prefix = next;
  }
  return absl::StrFormat("%.*f%s%s/s", prefix.empty() ? 0 : 2, rate, prefix,
                         unit);
}

}  // namespace

absl::Status AddStatus(const absl::Status& prior, absl::string_view context) {
  return internal::WithContext(context, prior);
}

absl::Status AppendStatus(const absl::Status& prior,
                          absl::string_view context) {
  return {prior.code(), absl::StrCat(prior.message(), ": ", context)};
}

std::string Reindent(absl::string_view text, absl::string_view indentation) {
  return absl::StrJoin(absl::StrSplit(text, '\n'), "\n",
                       [indentation](std::string* out, absl::string_view line) {
                         absl::StrAppend(out, indentation,
                                         absl::StripAsciiWhitespace(line));
                       });
}

std::string SanitizeFileName(std::string name) {
  std::replace_if(
      name.begin(), name.end(),
      [](char c) { return absl::StrContains("/\\[] ", c); }, '_');
  return name;
}

std::string HumanReadableNumFlops(double flops, double nanoseconds) {
  return Rate(flops, nanoseconds, "FLOP");
}

std::string HumanReadableNumTranscendentalOps(double count,
                                              double nanoseconds) {
  return Rate(count, nanoseconds, "TROP");
}

std::string PrintAllFields(const google::protobuf::Message& message) {
  std::string text;
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int f = 0; f < type.field_count(); ++f) {
    const auto* field = type.field(f);
    const bool is_list = field->is_repeated();
    const int count =
        is_list ? message.GetReflection()->FieldSize(message, field) : 1;
    for (int i = 0; i < count; ++i) {
      std::string value;
      google::protobuf::TextFormat::PrintFieldValueToString(
          message, field, is_list ? i : -1, &value);
      absl::StrAppend(&text, field->name(), ": ", value, "\n");
    }
  }
  return text;
}

PaddingConfig MakeNoPaddingConfig(int64_t rank) {
  return MakeEdgePaddingConfig(std::vector<std::pair<int64_t, int64_t>>(rank));
}

PaddingConfig MakeEdgePaddingConfig(
    absl::Span<const std::pair<int64_t, int64_t>> edges) {
  PaddingConfig padding;
  for (const auto& [low, high] : edges) {
    auto& added = *padding.add_dimensions();
    added.set_edge_padding_low(low);
    added.set_edge_padding_high(high);
  }
  return padding;
}

bool HasInteriorPadding(const PaddingConfig& padding) {
  return absl::c_any_of(padding.dimensions(), [](const auto& dimension) {
    return dimension.interior_padding() != 0;
  });
}

void PackIntN(int bits, absl::Span<const char> unpacked,
              absl::Span<char> packed) {
  CheckPacking(bits, unpacked.size(), packed.size());
  internal::PackBits(bits, unpacked.data(), packed.data(), unpacked.size());
}

void UnpackIntN(int bits, absl::Span<const char> packed,
                absl::Span<char> unpacked) {
  CheckPacking(bits, unpacked.size(), packed.size());
  internal::UnpackBits(bits, packed.data(), unpacked.data(), unpacked.size());
}

std::string internal::FloatText(PrimitiveType type, const void* value) {
  return FormatElement(type, value);
}

internal::LoggingTimer::LoggingTimer(std::string label)
    : label_(std::move(label)), start_(std::chrono::steady_clock::now()) {}

internal::LoggingTimer::~LoggingTimer() {
  const std::chrono::duration<double> time =
      std::chrono::steady_clock::now() - start_;
  LOG_IF(INFO, !label_.empty()) << label_ << " took " << time.count() << " s";
}

std::vector<std::string> internal::SplitLines(absl::string_view text) {
  return absl::StrSplit(absl::StripSuffix(text, "\n"), '\n');
}

}  // namespace xla
