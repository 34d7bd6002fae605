#include "xla/diff/internal/pairing.h"

#include <iterator>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"

namespace xla::internal::diffing {
namespace {

constexpr size_t kNamesListed = 3;

// `a.npz has "x", "y", "z" and 4 more`.
std::string Contents(const io::Archive& archive, absl::string_view side) {
  std::string text =
      absl::StrCat(archive.name.empty() ? side : archive.name, " has ");
  if (archive.entries.empty()) return text + "no entries";
  for (size_t i = 0; i < archive.entries.size() && i < kNamesListed; ++i) {
    const std::string& name = archive.entries[i].name();
    absl::StrAppend(&text, i == 0 ? "" : ", ",
                    name.empty() ? "one value without a name" : Quoted(name));
  }
  if (archive.entries.size() > kNamesListed) {
    absl::StrAppend(&text, " and ", archive.entries.size() - kNamesListed,
                    " more");
  }
  return text;
}

std::vector<EntryPair> PairByName(const std::vector<io::Entry>& expected,
                                  const std::vector<io::Entry>& actual) {
  if (expected.size() == 1 && actual.size() == 1) {
    const io::Entry& left = expected[0];
    const io::Entry& right = actual[0];
    if (left.name().empty() || right.name().empty()) {
      return {{left.name() + right.name(), &left, &right}};
    }
  }
  std::vector<EntryPair> pairs;
  // Entries that share a name pair up in their order.
  std::multimap<absl::string_view, size_t> unpaired;
  for (const io::Entry& entry : expected) {
    unpaired.emplace(entry.name(), pairs.size());
    pairs.push_back({entry.name(), &entry, nullptr});
  }
  for (const io::Entry& entry : actual) {
    const auto found = unpaired.lower_bound(entry.name());
    if (found == unpaired.end() || found->first != entry.name()) {
      pairs.push_back({entry.name(), nullptr, &entry});
    } else {
      pairs[found->second].actual = &entry;
      unpaired.erase(found);
    }
  }
  return pairs;
}

absl::Status CheckReadable(const io::Entry& entry, bool has_others) {
  const absl::Status& status = entry.shape().status();
  if (status.ok() || !has_others || RemedyOf(status)) return status;
  return WithRemedy(
      Remedy::kOnly,
      {status.code(),
       absl::StrCat(status.message(), "; choose the other entries")});
}

}  // namespace

absl::StatusOr<std::vector<EntryPair>> PairEntries(const io::Archive& expected,
                                                   const io::Archive& actual,
                                                   const std::string& only) {
  const RE2 filter(only, RE2::Quiet);
  if (!filter.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(only),
        " is not a regular expression: ", Abbreviated(filter.error())));
  }
  std::vector<EntryPair> pairs;
  bool compares_any = false;
  std::vector<EntryPair> all = PairByName(expected.entries, actual.entries);
  absl::c_move(PairByName(expected.extras, actual.extras),
               std::back_inserter(all));
  for (EntryPair& pair : all) {
    if (!RE2::PartialMatch(pair.name, filter)) continue;
    if (pair.has_both() && !pair.is_opaque()) {
      TF_RETURN_IF_ERROR(
          CheckReadable(*pair.expected, expected.entries.size() > 1));
      TF_RETURN_IF_ERROR(
          CheckReadable(*pair.actual, actual.entries.size() > 1));
    }
    compares_any |= pair.has_both();
    pairs.push_back(std::move(pair));
  }
  if (compares_any) return pairs;
  return absl::NotFoundError(
      absl::StrCat("nothing to compare: no name",
                   only.empty() ? "" : " that matches " + Quoted(only),
                   " is on both sides; ", Contents(expected, "expected"), "; ",
                   Contents(actual, "actual"),
                   only.empty() ? "; FILE:NAME picks an entry" : ""));
}

void FollowPick(const io::Archive& picked, io::Archive& other) {
  const std::string& name = picked.entries.front().name();
  other.extras.clear();
  if (other.entries.size() == 1) {
    other.entries.front().set_name(name);
  } else if (absl::StatusOr<io::Entry> namesake = other.Find(name);
             namesake.ok()) {
    other.entries = {*std::move(namesake)};
  }
}

}  // namespace xla::internal::diffing
