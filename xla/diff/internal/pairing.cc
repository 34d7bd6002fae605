#include "xla/diff/internal/pairing.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "re2/re2.h"
#include "xla/base/message.h"
#include "xla/base/remedy.h"
#include "xla/diff/internal/entry_order.h"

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

// Entries with one side each.
std::vector<EntryPair> Listed(const std::vector<const io::Entry*>& entries,
                              const io::Entry* EntryPair::*side) {
  std::vector<EntryPair> listed(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    listed[i].name = entries[i]->name();
    listed[i].*side = entries[i];
  }
  return listed;
}

std::vector<const io::Entry*> ExtrasOf(const io::Archive& archive) {
  std::vector<const io::Entry*> extras;
  extras.reserve(archive.extras.size());
  for (const io::Entry& extra : archive.extras) extras.push_back(&extra);
  return extras;
}

void SortByName(std::vector<EntryPair>& pairs) {
  std::multimap<std::string, EntryPair> sorted;
  for (EntryPair& pair : std::exchange(pairs, {})) {
    std::string key = NameOrderKey(pair.name);
    sorted.emplace(std::move(key), std::move(pair));
  }
  for (auto& [key, pair] : sorted) pairs.push_back(std::move(pair));
}

absl::Status Apply(const diff::Rename& rename, std::vector<EntryPair>& actual) {
  TF_ASSIGN_OR_RETURN(const std::unique_ptr<RE2> from,
                      CompileNames(rename.from));
  if (std::string error; !from->CheckRewriteString(rename.to, &error)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "cannot rename to ", Quoted(rename.to), ": ", Abbreviated(error)));
  }
  bool is_used = false;
  for (EntryPair& entry : actual) {
    is_used |= RE2::GlobalReplace(&entry.name, *from, rename.to) > 0;
  }
  if (is_used) return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat(
      "nothing to rename: no name in actual matches ", Quoted(rename.from)));
}

// In the order of `first`, then what only `second` has.
std::vector<EntryPair> PairByName(std::vector<EntryPair> first,
                                  const std::vector<EntryPair>& second) {
  const auto join = [](EntryPair& pair, const EntryPair& other) {
    if (other.expected != nullptr) pair.expected = other.expected;
    if (other.actual != nullptr) pair.actual = other.actual;
  };
  if (first.size() == 1 && second.size() == 1 &&
      (first[0].name.empty() || second[0].name.empty())) {
    first[0].name += second[0].name;
    join(first[0], second[0]);
    return first;
  }
  // Entries that share a name pair up in their order.
  std::multimap<absl::string_view, const EntryPair*> unpaired;
  for (const EntryPair& entry : second) unpaired.emplace(entry.name, &entry);
  std::vector<bool> is_paired(second.size());
  for (EntryPair& pair : first) {
    const auto found = unpaired.lower_bound(pair.name);
    if (found == unpaired.end() || found->first != pair.name) continue;
    join(pair, *found->second);
    is_paired[found->second - second.data()] = true;
    unpaired.erase(found);
  }
  for (size_t i = 0; i < second.size(); ++i) {
    if (!is_paired[i]) first.push_back(second[i]);
  }
  return first;
}

std::vector<EntryPair> PairByOrder(std::vector<EntryPair> expected,
                                   const std::vector<EntryPair>& actual) {
  for (size_t i = 0; i < actual.size(); ++i) {
    if (i == expected.size()) expected.push_back(actual[i]);
    expected[i].actual = actual[i].actual;
  }
  return expected;
}

absl::StatusOr<Pairing> PairAll(const io::Archive& expected,
                                const io::Archive& actual,
                                const diff::Options& options) {
  const auto [left_entries, is_left_sorted] = OrderOf(expected);
  const auto [right_entries, is_right_sorted] = OrderOf(actual);
  std::vector<EntryPair> left = Listed(left_entries, &EntryPair::expected);
  std::vector<EntryPair> right = Listed(right_entries, &EntryPair::actual);
  for (const diff::Rename& rename : options.renames) {
    TF_RETURN_IF_ERROR(Apply(rename, right));
  }
  if (is_left_sorted) SortByName(left);
  if (is_right_sorted) SortByName(right);
  const bool follows_right =
      is_left_sorted && !is_right_sorted && right.size() > 1;
  Pairing pairing = {options.pair_by_order ? PairByOrder(std::move(left), right)
                     : follows_right       ? PairByName(std::move(right), left)
                                           : PairByName(std::move(left), right),
                     is_left_sorted && !follows_right};
  absl::c_move(PairByName(Listed(ExtrasOf(expected), &EntryPair::expected),
                          Listed(ExtrasOf(actual), &EntryPair::actual)),
               std::back_inserter(pairing.pairs));
  return pairing;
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

absl::StatusOr<std::unique_ptr<RE2>> CompileNames(
    const std::string& expression) {
  auto compiled = std::make_unique<RE2>(expression, RE2::Quiet);
  if (compiled->ok()) return compiled;
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(expression),
      " is not a regular expression: ", Abbreviated(compiled->error())));
}

absl::StatusOr<Pairing> PairEntries(const io::Archive& expected,
                                    const io::Archive& actual,
                                    const diff::Options& options) {
  const std::string& only = options.only;
  TF_ASSIGN_OR_RETURN(const std::unique_ptr<RE2> filter, CompileNames(only));
  TF_ASSIGN_OR_RETURN(Pairing pairing, PairAll(expected, actual, options));
  bool compares_any = false;
  for (EntryPair& pair : std::exchange(pairing.pairs, {})) {
    if (!RE2::PartialMatch(pair.name, *filter)) continue;
    if (pair.has_both() && !pair.is_opaque()) {
      TF_RETURN_IF_ERROR(
          CheckReadable(*pair.expected, expected.entries.size() > 1));
      TF_RETURN_IF_ERROR(
          CheckReadable(*pair.actual, actual.entries.size() > 1));
    }
    compares_any |= pair.has_both();
    pairing.pairs.push_back(std::move(pair));
  }
  if (compares_any) return pairing;
  return absl::NotFoundError(absl::StrCat(
      "nothing to compare: no name",
      only.empty() ? "" : " that matches " + Quoted(only), " is on both sides",
      options.renames.empty() ? "; " : " after renaming; before it, ",
      Contents(expected, "expected"), "; ", Contents(actual, "actual"),
      only.empty()
          ? "; pair them by order or rename them, or pick one with FILE:NAME"
          : ""));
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
