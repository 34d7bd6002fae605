// The functions of hlo_parser.h that read the attributes of operations.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace xla {
namespace {

using internal::Invalid;
using internal::Quoted;
using Groups = std::vector<std::vector<int64_t>>;

// "1_2x3_4": a group for each dimension, of `least` to `most` numbers.
std::optional<Groups> ParseGroups(absl::string_view text, size_t least,
                                  size_t most) {
  Groups groups;
  for (const absl::string_view part : absl::StrSplit(text, 'x')) {
    std::vector<int64_t>& group = groups.emplace_back();
    for (const absl::string_view number : absl::StrSplit(part, '_')) {
      if (!absl::SimpleAtoi(number, &group.emplace_back())) return std::nullopt;
    }
    if (group.size() < least || group.size() > most) return std::nullopt;
  }
  return groups;
}

// The places in `labels` of the two `letters`, and then of the digits from 0.
std::optional<std::vector<int64_t>> PlacesOf(absl::string_view labels,
                                             std::string letters) {
  for (char digit = '0'; digit <= '9' && letters.size() < labels.size();) {
    letters += digit++;
  }
  std::vector<int64_t> places;
  for (const char label : letters) {
    if (labels.find(label) == labels.npos) return std::nullopt;
    places.push_back(labels.find(label));
  }
  if (places.size() != labels.size()) return std::nullopt;
  return places;
}

}  // namespace

absl::StatusOr<Window> ParseWindow(absl::string_view text) {
  constexpr std::array<absl::string_view, 6> kFields = {
      "size", "stride", "lhs_dilate", "rhs_dilate", "rhs_reversal", "pad"};
  std::array<Groups, kFields.size()> values;
  for (const absl::string_view field :
       absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(field, absl::MaxSplits('=', 1));
    const size_t place = absl::c_find(kFields, parts.first) - kFields.begin();
    const size_t length = parts.first == "pad" ? 2 : 1;
    std::optional<Groups> groups = ParseGroups(parts.second, length, length);
    if (place == kFields.size() || !groups || !values[place].empty()) {
      return Invalid(
          "expected each part of a window once, such as size=3x3 or "
          "pad=0_1x0_1, but found ",
          Quoted(field));
    }
    values[place] = *std::move(groups);
  }
  const size_t rank = values[0].size();
  for (size_t i = 1; i < values.size(); ++i) {
    if (values[i].empty()) values[i].resize(rank, {i < 4 ? 1 : 0, 0});
    if (values[i].size() == rank) continue;
    return Invalid("the size and the ", kFields[i], " of the window ",
                   Quoted(text), " differ in their numbers of dimensions");
  }
  Window window;
  for (size_t d = 0; d < rank; ++d) {
    WindowDimension& dimension = *window.add_dimensions();
    dimension.set_size(values[0][d][0]);
    dimension.set_stride(values[1][d][0]);
    dimension.set_base_dilation(values[2][d][0]);
    dimension.set_window_dilation(values[3][d][0]);
    dimension.set_window_reversal(values[4][d][0] != 0);
    dimension.set_padding_low(values[5][d][0]);
    dimension.set_padding_high(values[5][d][1]);
  }
  return window;
}

absl::StatusOr<PaddingConfig> ParsePaddingConfig(absl::string_view text) {
  const std::optional<Groups> groups = ParseGroups(text, 2, 3);
  if (!groups) {
    return Invalid("expected padding such as 1_1x0_2_1, but found ",
                   Quoted(text));
  }
  PaddingConfig padding;
  for (const std::vector<int64_t>& group : *groups) {
    PaddingConfig::PaddingConfigDimension& dimension =
        *padding.add_dimensions();
    dimension.set_edge_padding_low(group[0]);
    dimension.set_edge_padding_high(group[1]);
    if (group.size() > 2) dimension.set_interior_padding(group[2]);
  }
  return padding;
}

absl::StatusOr<ConvolutionDimensionNumbers> ParseConvolutionDimensionNumbers(
    absl::string_view text) {
  using Halves = std::pair<absl::string_view, absl::string_view>;
  const Halves sides = absl::StrSplit(text, absl::MaxSplits("->", 1));
  const Halves operands = absl::StrSplit(sides.first, absl::MaxSplits('_', 1));
  const auto input = PlacesOf(operands.first, "bf");
  const auto kernel = PlacesOf(operands.second, "io");
  const auto output = PlacesOf(sides.second, "bf");
  if (!input || !kernel || !output || input->size() != kernel->size() ||
      input->size() != output->size()) {
    return Invalid("expected labels such as b01f_01io->b01f, but found ",
                   Quoted(text));
  }
  ConvolutionDimensionNumbers numbers;
  numbers.set_input_batch_dimension((*input)[0]);
  numbers.set_input_feature_dimension((*input)[1]);
  numbers.set_kernel_input_feature_dimension((*kernel)[0]);
  numbers.set_kernel_output_feature_dimension((*kernel)[1]);
  numbers.set_output_batch_dimension((*output)[0]);
  numbers.set_output_feature_dimension((*output)[1]);
  for (size_t i = 2; i < input->size(); ++i) {
    numbers.add_input_spatial_dimensions((*input)[i]);
    numbers.add_kernel_spatial_dimensions((*kernel)[i]);
    numbers.add_output_spatial_dimensions((*output)[i]);
  }
  return numbers;
}

}  // namespace xla
