#include "xla/io/internal/fit.h"

#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/internal/tuple_members.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"

namespace xla::internal {
namespace {

constexpr size_t kFormatsSuggested = 3;

// What a format calls a value that came without a name, as NumPy does.
constexpr char kDefaultName[] = "arr_0";

bool Lists(absl::string_view words, absl::string_view word) {
  const auto list = absl::StrSplit(words, ' ', absl::SkipEmpty());
  return words == "*" || absl::c_linear_search(list, word);
}

bool Carries(const Format& format, const io::Entry& entry) {
  return entry.stored() != nullptr &&
         Lists(format.carries, entry.stored()->encoding);
}

// What `format` lacks for `entries`.
absl::Status Misfit(const Format& format, absl::Span<const io::Entry> entries) {
  if (format.write == nullptr && format.files == nullptr) {
    return Invalid("can only be read");
  }
  if (entries.size() != 1 && !format.Has(kManyEntries)) {
    return Invalid("holds one value, not ", entries.size(),
                   "; pick one with FILE:NAME");
  }
  for (const io::Entry& entry : entries) {
    if (Carries(format, entry)) continue;
    TF_RETURN_IF_ERROR(entry.shape().status());
    const Shape& shape = *entry.shape();
    const auto whose = [&] {
      return entry.name().empty() ? "" : " in " + Quoted(entry.name());
    };
    if (!shape.IsArray() && !format.Has(kTuples)) {
      return Invalid(
          "holds arrays, not ", Abbreviated(shape.ToString()), whose(),
          !shape.tuple_shapes().empty() ? "; pick a member, as in FILE:{0}"
                                        : "");
    }
    if (shape.IsArray() && format.has_type != nullptr &&
        !format.has_type(shape.element_type())) {
      return WithRemedy(
          Remedy::kType,
          Invalid("cannot hold the ", ElementTypeOf(shape.element_type()).name,
                  whose()));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckFit(const Format& format,
                      absl::Span<const io::Entry> entries) {
  const absl::Status misfit = Misfit(format, entries);
  if (misfit.ok()) return absl::OkStatus();
  std::vector<absl::string_view> others;
  for (const Format* other : AllFormats()) {
    if (others.size() < kFormatsSuggested && Misfit(*other, entries).ok()) {
      others.push_back(other->name);
    }
  }
  const std::string cause =
      absl::StrCat("the format ", format.name, " ", misfit.message());
  const std::string use_other =
      others.empty() ? ""
                     : "use a format that can: " + absl::StrJoin(others, ", ");
  if (!RemedyOf(misfit)) {
    return Invalid(cause, others.empty() ? "" : ", or ", use_other);
  }
  return WithRemedy(Remedy::kType, Invalid(cause, "; ", use_other,
                                           others.empty() ? "" : "; or ",
                                           "convert it to another type"));
}

absl::Status CheckNames(absl::Span<const io::Entry> entries) {
  std::set<absl::string_view> names;
  for (const io::Entry& entry : entries) {
    if (!names.insert(entry.name()).second) {
      return Invalid("two entries are named ", Quoted(entry.name()));
    }
  }
  return absl::OkStatus();
}

bool KeepsLayout(const Format& format, const Shape& shape) {
  return format.Has(kAnyLayout) || !shape.has_layout() ||
         LayoutUtil::IsMonotonicWithDim0Major(shape.layout()) ||
         (format.Has(kColumnMajor) &&
          LayoutUtil::IsMonotonicWithDim0Minor(shape.layout()));
}

// `"a" and 2 more`.
std::string FirstOf(const std::vector<std::string>& names) {
  return absl::StrCat(
      Quoted(names.front()),
      names.size() > 1 ? absl::StrCat(" and ", names.size() - 1, " more") : "");
}

class Fitter {
 public:
  Fitter(const Format& format, const std::string& file_name,
         const io::WriteOptions& options, const WarningCallback& on_loss)
      : format_(format),
        file_name_(file_name),
        options_(options),
        on_loss_(on_loss) {}

  absl::Status Fit(io::Archive& archive) const {
    std::vector<io::Entry>& entries = archive.entries;
    TF_RETURN_IF_ERROR(SkipOpaque(entries));
    TF_RETURN_IF_ERROR(SplitTuples(entries));
    if (format_.Has(kManyEntries) && entries.size() == 1 &&
        entries[0].name().empty()) {
      entries[0].set_name(kDefaultName);
    }
    TF_RETURN_IF_ERROR(WithContext(file_name_, CheckFit(format_, entries)));
    TF_RETURN_IF_ERROR(WithContext(file_name_, CheckNames(entries)));
    for (io::Entry& entry : entries) {
      if (Carries(format_, entry)) continue;
      // One that comes from another file is still whole there.
      if (on_loss_ && entry.stored() != nullptr &&
          (archive.format != format_.name ||
           entry.stored()->encoding == kReinterpreted)) {
        on_loss_(Lacks("holds only the values of " + Quoted(entry.name())));
      }
      TF_RETURN_IF_ERROR(FitValues(entry));
    }
    FitExtras(archive);
    FitMetadata(archive);
    return absl::OkStatus();
  }

 private:
  std::string Lacks(absl::string_view what) const {
    return absl::StrCat(file_name_, ": the format ", format_.name, " ", what);
  }
  void Lose(const std::string& message) const {
    Warn(on_loss_ ? on_loss_ : options_.on_warning, message);
  }

  absl::Status SkipOpaque(std::vector<io::Entry>& entries) const {
    const bool may_carry = format_.Has(kManyEntries) || entries.size() == 1;
    const auto skipped =
        absl::c_stable_partition(entries, [&](const io::Entry& entry) {
          return entry.shape().ok() || (may_carry && Carries(format_, entry));
        });
    for (auto entry = skipped; entry != entries.end(); ++entry) {
      // Damage, or numbers that only lack a type, are never left out.
      if (!options_.skip_opaque || skipped == entries.begin() ||
          !absl::IsUnimplemented(entry->shape().status())) {
        return entry->shape().status();
      }
    }
    for (auto entry = skipped; entry != entries.end(); ++entry) {
      Lose(absl::StrCat(entry->shape().status().message(), "; it is left out"));
    }
    entries.erase(skipped, entries.end());
    return absl::OkStatus();
  }

  absl::Status SplitTuples(std::vector<io::Entry>& entries) const {
    std::vector<io::Entry> split;
    for (const io::Entry& entry : entries) {
      TF_ASSIGN_OR_RETURN(const auto members, EntriesFor(format_, entry));
      // A tuple without arrays is an error only if nothing else is written.
      if (entries.size() > 1 && format_.Has(kManyEntries) &&
          !format_.Has(kTuples) && members[0].shape().ok() &&
          members[0].shape()->IsTuple()) {
        Lose(Lacks("has no place for the empty tuple " + Quoted(entry.name())));
        continue;
      }
      if (on_loss_ && members[0].name() != entry.name()) {
        on_loss_(Lacks("holds only the arrays of a tuple"));
      }
      split.insert(split.end(), members.begin(), members.end());
    }
    if (!split.empty()) entries = std::move(split);
    return absl::OkStatus();
  }

  absl::Status FitValues(io::Entry& entry) const {
    TF_RETURN_IF_ERROR(WhyNoValues(entry));
    const Shape shape = *entry.shape();
    if (options_.expect_layouts && !KeepsLayout(format_, shape)) {
      return WithRemedy(
          Remedy::kLayout,
          Invalid(file_name_, ": the format ", format_.name,
                  " cannot keep the layout ", shape.layout().ToString(),
                  "; use proto, or ask for no layout"));
    }
    io::Entry fitted(entry.name(), shape, entry.source());
    if (shape.is_dynamic() && !format_.Has(kDynamicSizes)) {
      TF_ASSIGN_OR_RETURN(const auto values, ValuesOf(entry));
      fitted = io::Entry(entry.name(), values->ToStatic());
      Warn(options_.on_warning,
           Lacks(absl::StrCat("has no dynamic sizes, so ", shape.ToString(),
                              " is written as ", fitted.shape()->ToString())));
    }
    fitted.metadata() = std::move(entry.metadata());
    entry = std::move(fitted);
    return absl::OkStatus();
  }

  void FitExtras(io::Archive& archive) const {
    std::vector<io::Entry>& extras = archive.extras;
    const auto lost = absl::c_stable_partition(
        extras, [&](const io::Entry& part) { return Carries(format_, part); });
    std::vector<std::string> names;
    for (auto part = lost; part != extras.end(); ++part) {
      // Who names a log or a checkpoint does not mean the files around it.
      if (archive.format == kFolderFormatName || part->stored() == nullptr ||
          part->stored()->encoding != kOtherFile) {
        names.push_back(part->name());
      }
    }
    extras.erase(lost, extras.end());
    if (!names.empty() && (on_loss_ || format_.Has(kManyEntries) ||
                           archive.format == kFolderFormatName)) {
      Lose(Lacks("has no place for " + FirstOf(names)));
    }
  }

  void FitMetadata(const io::Archive& archive) const {
    std::vector<std::string> keys;
    // Whoever picks one entry does not expect the file's metadata with it.
    if (archive.left_out.empty()) {
      for (const auto& [key, value] : archive.metadata) {
        if (!Lists(format_.metadata_keys, key)) keys.push_back(key);
      }
    }
    if (on_loss_ && archive.format != format_.name) {
      for (const io::Entry& entry : archive.entries) {
        for (const auto& [key, value] : entry.metadata()) keys.push_back(key);
      }
    }
    if (keys.empty()) return;
    Warn(options_.on_warning,
         Lacks("has no place for the metadata " + FirstOf(keys)));
  }

  const Format& format_;
  const std::string& file_name_;
  const io::WriteOptions& options_;
  const WarningCallback& on_loss_;
};

}  // namespace

absl::StatusOr<io::Archive> FitToFormat(io::Archive archive,
                                        const Format& format,
                                        const std::string& file_name,
                                        const io::WriteOptions& options,
                                        const WarningCallback& on_loss) {
  TF_RETURN_IF_ERROR(Fitter(format, file_name, options, on_loss).Fit(archive));
  return archive;
}

}  // namespace xla::internal
