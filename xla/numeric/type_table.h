// Builds a table with an entry for each array type, indexed by enum value:
//
//   constexpr auto kParsers = TabulateByType<Parser>(
//       [](auto type) { return &Parse<decltype(type)::value>; });

#ifndef XLA_NUMERIC_TYPE_TABLE_H_
#define XLA_NUMERIC_TYPE_TABLE_H_

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "xla/numeric/element_type.h"
#include "xla/xla_data.pb.h"

namespace xla::internal {

template <typename Entry, typename MakeEntry, size_t... kRows>
constexpr auto TabulateByType(MakeEntry make_entry,
                              std::index_sequence<kRows...> /*rows*/) {
  std::array<Entry, kElementTypes.size()> table = {};
  ((table[kArrayElementTypes[kRows].type] =
        make_entry(std::integral_constant<PrimitiveType,
                                          kArrayElementTypes[kRows].type>())),
   ...);
  return table;
}

// `make_entry` gets each type as a std::integral_constant.
template <typename Entry, typename MakeEntry>
constexpr auto TabulateByType(MakeEntry make_entry) {
  return TabulateByType<Entry>(
      make_entry, std::make_index_sequence<kArrayElementTypes.size()>());
}

}  // namespace xla::internal

#endif  // XLA_NUMERIC_TYPE_TABLE_H_
