// Look-ups in maps and sets, for keys that must be there, or must not:
//
//   std::map<std::string, int> ranks;
//   InsertOrDie(&ranks, "matrix", 2);
//   FindOrDie(ranks, "matrix");  // 2
//
// The OrDie functions abort where the key is not as they require.

#ifndef XLA_MAP_UTIL_H_
#define XLA_MAP_UTIL_H_

#include <functional>
#include <utility>

#include "absl/status/statusor.h"
#include "xla/base/logging.h"

namespace xla {

template <typename Collection, typename Key>
bool ContainsKey(const Collection& collection, const Key& key) {
  return collection.count(key) != 0;
}

// A reference to the value, which is const if the map is.
template <typename Map>
auto& FindOrDie(Map& map, const typename Map::key_type& key) {
  const auto entry = map.find(key);
  CHECK(entry != map.end())
      << "FindOrDie: the key is not among the " << map.size() << " of the map";
  return entry->second;
}

template <typename Map>
absl::StatusOr<std::reference_wrapper<const typename Map::mapped_type>>
MaybeFind(const Map& map, const typename Map::key_type& key) {
  const auto entry = map.find(key);
  if (entry != map.end()) return std::cref(entry->second);
  return absl::NotFoundError("MaybeFind: the key is not in the map");
}

// Predicates for algorithms, which refer to the map or set.
template <typename Map>
auto IsKeyIn(const Map& map) {
  return [&map](const auto& key) { return ContainsKey(map, key); };
}
template <typename Set>
auto IsValueIn(const Set& set) {
  return IsKeyIn(set);
}

// The result may refer to `fallback`, and must not outlive it.
template <typename Map>
const typename Map::mapped_type& FindOrDefault(
    const Map& map, const typename Map::key_type& key,
    const typename Map::mapped_type& fallback) {
  const auto entry = map.find(key);
  return entry == map.end() ? fallback : entry->second;
}

// Takes a key and a value for a map, and a key alone for a set.
template <typename Collection, typename... Parts>
void InsertOrDie(Collection* collection, Parts&&... parts) {
  const bool is_new = collection->emplace(std::forward<Parts>(parts)...).second;
  CHECK(is_new) << "InsertOrDie: the key is already present";
}

}  // namespace xla

#endif  // XLA_MAP_UTIL_H_
