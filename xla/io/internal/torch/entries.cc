#include "xla/io/internal/torch/entries.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/torch/array_value.h"
#include "xla/io/internal/torch/object_search.h"

namespace xla::internal::torch {
namespace {

// About what an entry takes in memory, with its shape and its source.
constexpr int64_t kEntryBytes = 1024;

// A longer container without arrays, such as a vocabulary, is one entry.
constexpr size_t kMostPlainMembers = 256;

bool IsArray(const Value& value) { return ArrayValueOf(value).has_value(); }

io::Entry Converted(const io::Entry& wide, PrimitiveType type,
                    const std::string& context) {
  return LazyEntry(wide.name(),
                   ShapeUtil::ChangeElementType(*wide.shape(), type),
                   [=]() -> absl::StatusOr<Literal> {
                     TF_ASSIGN_OR_RETURN(const Literal values, wide.Read());
                     absl::StatusOr<Literal> narrow = values.Convert(type);
                     TF_RETURN_IF_ERROR(WithContext(context, narrow.status()));
                     return narrow;
                   });
}

// Only the budget stops it. Any other fault makes a damaged entry.
class Walker {
 public:
  Walker(const SavedObject& object, const Reading& reading, Budget& budget,
         io::Archive& archive)
      : object_(object),
        file_name_(object.pickle->file.name()),
        options_(reading.options),
        budget_(budget),
        archive_(archive) {}

  absl::Status Visit(const std::string& name, const Value& value) {
    budget_.Spend(kEntryBytes + 2 * name.size());
    TF_RETURN_IF_ERROR(budget_.Check());
    const bool is_cycle = absl::c_linear_search(path_, &value);
    if (is_cycle || path_.size() > kMaxNesting) {
      AddDeadEnd(name, value, is_cycle);
      return absl::OkStatus();
    }
    path_.push_back(&value);
    absl::Status status =
        IsArray(value) ? VisitArray(name, value) : VisitContainer(name, value);
    path_.pop_back();
    return status;
  }

 private:
  absl::Status VisitAll(const std::vector<Member>& members,
                        const std::string& prefix = "") {
    for (const Member& member : members) {
      TF_RETURN_IF_ERROR(Visit(Join(prefix, member.name), *member.value));
    }
    return absl::OkStatus();
  }

  absl::Status VisitContainer(const std::string& name, const Value& value) {
    if (AddNumbers(name, value)) return absl::OkStatus();
    const std::optional<std::vector<Member>> members =
        MembersOf(value, budget_);
    TF_RETURN_IF_ERROR(budget_.Check());
    // An empty one would leave no trace, which suits only the root.
    if (members && members->size() <= kMostPlainMembers &&
        (!members->empty() || path_.size() == 1)) {
      return VisitAll(*members, name);
    }
    TF_ASSIGN_OR_RETURN(const std::vector<Member> arrays,
                        FindArrays(name, value, budget_));
    if (members && !arrays.empty()) return VisitAll(*members, name);
    // A nameless entry could not stand beside others.
    AddOpaque(name, value, name.empty() && !arrays.empty() ? "object" : "");
    return VisitAll(arrays);
  }

  absl::Status VisitArray(const std::string& name, const Value& value) {
    std::vector<Member> parts;
    const Value* attributes = AddArray(name, value, parts);
    TF_RETURN_IF_ERROR(VisitAll(parts, name));
    if (attributes == nullptr) return absl::OkStatus();
    AddOpaque(name, *attributes,
              name.empty() ? "attributes" : "attributes of " + name);
    TF_ASSIGN_OR_RETURN(parts, FindArrays(name, *attributes, budget_));
    return VisitAll(parts);
  }

  // The functions below hold entries, and stay out of the recursion's frames.

  // Returns its attributes.
  [[gnu::noinline]] const Value* AddArray(const std::string& name,
                                          const Value& value,
                                          std::vector<Member>& parts) {
    ArrayValue array = *ArrayValueOf(value);
    parts = std::move(array.parts);
    if (array.tensor) {
      // The integers of a quantized tensor are not its values.
      const std::string own = parts.empty() ? name : Join(name, "int_repr");
      archive_.entries.push_back(EntryOrUnreadable(
          own, TensorEntry(own, *array.tensor, object_, options_)));
    } else if (array.numpy) {
      absl::StatusOr<io::Entry> entry =
          NumpyEntry(name, *array.numpy, *object_.pickle, options_);
      if (entry.ok() && array.converted_to != PRIMITIVE_TYPE_INVALID &&
          array.converted_to != array.numpy->type) {
        entry = Converted(*entry, array.converted_to,
                          EntryContext(file_name_, name));
      }
      archive_.entries.push_back(EntryOrUnreadable(name, std::move(entry)));
    }
    return array.attributes;
  }

  [[gnu::noinline]] bool AddNumbers(const std::string& name,
                                    const Value& value) {
    std::optional<Literal> numbers = NumbersOf(value);
    if (!numbers) return false;
    budget_.Spend(numbers->size_bytes());
    archive_.entries.emplace_back(name, *std::move(numbers));
    return true;
  }

  // As an entry; or as an extra, if that is given a name.
  [[gnu::noinline]] void AddOpaque(const std::string& name, const Value& value,
                                   const std::string& extra) {
    StoredForm stored = {"python", [pickle = object_.pickle, &value] {
                           return Spell(*pickle, value, IsArray);
                         }};
    if (!extra.empty()) {
      archive_.extras.push_back(
          ExtraEntry(file_name_, extra, std::move(stored)));
      return;
    }
    archive_.entries.push_back(OpaqueEntry(
        name,
        absl::UnimplementedError(absl::StrCat(EntryContext(file_name_, name),
                                              ": ", Describe(value),
                                              " is no array")),
        std::move(stored)));
  }

  [[gnu::noinline]] void AddDeadEnd(const std::string& name, const Value& value,
                                    bool is_cycle) {
    const std::string context = EntryContext(file_name_, name);
    if (!is_cycle) {
      archive_.entries.push_back(
          io::Entry::Unreadable(name, Invalid(context, ": nested more than ",
                                              kMaxNesting, " levels deep")));
      return;
    }
    const auto levels = path_.end() - absl::c_find(path_, &value);
    archive_.entries.push_back(OpaqueEntry(
        name,
        absl::UnimplementedError(context + ": it refers to what contains it"),
        {"python", DataIn(InputFile::Own(file_name_,
                                         absl::StrCat("<up ", levels, ">")))}));
  }

  const SavedObject& object_;
  const std::string& file_name_;
  const io::ReadOptions& options_;
  Budget& budget_;
  io::Archive& archive_;
  std::vector<const Value*> path_;
};

}  // namespace

absl::Status AddEntries(const SavedObject& object, const Reading& reading,
                        Budget& budget, io::Archive& archive) {
  return Walker(object, reading, budget, archive)
      .Visit(object.name, *object.pickle->root);
}

}  // namespace xla::internal::torch
