#include "xla/diff/internal/pairing.h"

#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"
#include "xla/base/message.h"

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

std::vector<EntryPair> PairByName(const io::Archive& expected,
                                  const io::Archive& actual) {
  if (expected.entries.size() == 1 && actual.entries.size() == 1) {
    const io::Entry& left = expected.entries[0];
    const io::Entry& right = actual.entries[0];
    if (left.name().empty() || right.name().empty()) {
      return {{left.name() + right.name(), &left, &right}};
    }
  }
  std::vector<EntryPair> pairs;
  // Entries that share a name pair up in their order.
  std::multimap<absl::string_view, size_t> unpaired;
  for (const io::Entry& entry : expected.entries) {
    unpaired.emplace(entry.name(), pairs.size());
    pairs.push_back({entry.name(), &entry, nullptr});
  }
  for (const io::Entry& entry : actual.entries) {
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
  if (status.ok() || !has_others) return status;
  return {
      status.code(),
      absl::StrCat(status.message(), "; choose the other entries with --only")};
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
  absl::Status foreign;
  for (EntryPair& pair : PairByName(expected, actual)) {
    if (!RE2::PartialMatch(pair.name, filter)) continue;
    if (pair.is_foreign()) {
      foreign = pair.expected->shape().status();
    } else if (pair.has_both()) {
      TF_RETURN_IF_ERROR(
          CheckReadable(*pair.expected, expected.entries.size() > 1));
      TF_RETURN_IF_ERROR(
          CheckReadable(*pair.actual, actual.entries.size() > 1));
      compares_any = true;
    }
    pairs.push_back(std::move(pair));
  }
  if (compares_any) return pairs;
  TF_RETURN_IF_ERROR(foreign);
  return absl::NotFoundError(
      absl::StrCat("nothing to compare: no name",
                   only.empty() ? "" : " that matches " + Quoted(only),
                   " is on both sides; ", Contents(expected, "expected"), "; ",
                   Contents(actual, "actual"),
                   only.empty() ? "; FILE:NAME picks an entry" : ""));
}

void FollowPick(const io::Archive& picked, io::Archive& other) {
  const std::string& name = picked.entries.front().name();
  if (other.entries.size() == 1) {
    other.entries.front().set_name(name);
  } else if (absl::StatusOr<io::Entry> namesake = other.Find(name);
             namesake.ok()) {
    other.entries = {*std::move(namesake)};
  }
}

}  // namespace xla::internal::diffing
