#include "xla/io/internal/torch/object_search.h"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/io/internal/torch/array_value.h"

namespace xla::internal::torch {
namespace {

// A name of this length stops growing, or a deep chain would take quadratic
// room.
constexpr size_t kLongName = 1024;

struct Place {
  std::string name;
  const Value* value;
  // What stands between `name` and the keys below it.
  char separator = '/';
  bool in_module = false;
  // A key or an argument, which mostly repeats what has a better name.
  bool is_last_resort = false;
};

bool IsModule(const Value& object) {
  const Value* state = object.items[Value::kState];
  return absl::StartsWith(CallableOf(object), "__torch__.") ||
         (state != nullptr && Lookup(*state, "_modules") != nullptr);
}

// A state_dict leaves these out of its names.
bool IsTableOfModule(absl::string_view key) {
  return key == "_parameters" || key == "_buffers" || key == "_modules";
}

class Search {
 public:
  explicit Search(Budget& budget) : budget_(budget) {}

  absl::StatusOr<std::vector<Member>> Run(Place start) && {
    pending_.push_back(std::move(start));
    while (!pending_.empty()) {
      const Place place = std::move(pending_.back());
      pending_.pop_back();
      const bool is_new = seen_.insert(place.value).second;
      if (ArrayValueOf(*place.value)) {
        if ((is_new || !place.is_last_resort) &&
            listed_.emplace(place.name, place.value).second) {
          found_.push_back({place.name, place.value});
        }
      } else if (is_new) {
        const auto before = static_cast<ptrdiff_t>(pending_.size());
        TF_RETURN_IF_ERROR(AddParts(place));
        std::reverse(pending_.begin() + before, pending_.end());
      }
    }
    return std::move(found_);
  }

 private:
  absl::Status Add(Place place, const Value* value) {
    place.value = value;
    budget_.Spend(sizeof(Place) + place.name.size());
    if (value != nullptr) pending_.push_back(std::move(place));
    return budget_.Check();
  }

  absl::Status AddPartsOfObject(Place place) {
    const Value& object = *place.value;
    if (IsModule(object)) {
      if (place.in_module) place.separator = '.';
      place.in_module = true;
    }
    for (const int part : {Value::kAssigned, Value::kState, Value::kAppended}) {
      TF_RETURN_IF_ERROR(Add(place, object.items[part]));
    }
    place.is_last_resort = true;
    TF_RETURN_IF_ERROR(Add(place, object.items[Value::kArguments]));
    return Add(place, object.items[Value::kCallable]);
  }

  absl::Status AddParts(const Place& place) {
    const Value& value = *place.value;
    if (value.kind == Value::kObject) return AddPartsOfObject(place);
    const bool is_dict = value.kind == Value::kDict;
    budget_.Spend(value.items.size());
    for (size_t i = 0; i < value.items.size(); ++i) {
      const Value* item = value.items[i];
      if (item->items.empty()) continue;
      const bool is_key = is_dict && i % 2 == 0;
      std::string key = absl::StrCat(is_key ? "key" : "", is_dict ? i / 2 : i);
      if (is_dict && !is_key) key = KeyName(*value.items[i - 1]).value_or(key);
      const bool keeps_name = place.name.size() >= kLongName ||
                              (place.in_module && IsTableOfModule(key));
      TF_RETURN_IF_ERROR(Add(
          keeps_name ? place
                     : Place{Join(place.name, key, place.separator), item, '/',
                             place.in_module, place.is_last_resort || is_key},
          item));
    }
    return budget_.Check();
  }

  Budget& budget_;
  std::vector<Place> pending_;
  std::unordered_set<const Value*> seen_;
  std::set<std::pair<std::string, const Value*>> listed_;
  std::vector<Member> found_;
};

}  // namespace

std::string Join(const std::string& name, const std::string& key,
                 char separator) {
  return name.empty() ? key : name + separator + key;
}

absl::StatusOr<std::vector<Member>> FindArrays(const std::string& name,
                                               const Value& object,
                                               Budget& budget) {
  return Search(budget).Run({name, &object});
}

}  // namespace xla::internal::torch
