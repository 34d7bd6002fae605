#include "xla/io/internal/torch/python_value.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/numeric/number_text.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::torch {
namespace {

// A dictionary may be shared, so a search to its end could take quadratic time.
constexpr size_t kKeysSearched = 64;

const Value& None() {
  static const auto* const none = new Value;
  return *none;
}

// The tuple within a torch.Size, or the list within TorchScript's typed one.
const Value& Untyped(const Value& value) {
  const absl::string_view name = CallableOf(value);
  const bool is_wrapper =
      name == "torch.Size" || absl::StartsWith(name, "torch.jit._pickle.");
  const Value& inner = ItemOf(ArgumentsOf(value), 0);
  return is_wrapper && (inner.is_sequence() || inner.kind == Value::kDict)
             ? inner
             : value;
}

bool AddMember(const Value& key, const Value& value,
               std::vector<Member>& members, Budget& budget) {
  std::optional<std::string> name = KeyName(key);
  if (!name) return false;
  budget.Spend(sizeof(Member) + name->size());
  members.push_back({*std::move(name), &value});
  return budget.Check().ok();
}

bool AddMembers(const Value& dict, std::vector<Member>& members,
                Budget& budget) {
  for (size_t i = 0; i < dict.items.size(); i += 2) {
    if (!AddMember(*dict.items[i], *dict.items[i + 1], members, budget))
      return false;
  }
  return true;
}

bool AddMembersOfObject(const Value& object, std::vector<Member>& members,
                        Budget& budget) {
  const absl::string_view name = CallableOf(object);
  if (name != "collections.OrderedDict" && name != "collections.defaultdict") {
    return false;
  }
  // A state_dict has one attribute, for the versions of its layers.
  const Value* state = object.items[Value::kState];
  if (object.items[Value::kAppended] != nullptr ||
      (state != nullptr &&
       (state->items.size() != 2 || Lookup(*state, "_metadata") == nullptr))) {
    return false;
  }
  // Python 2 passes the pairs as an argument.
  const Value& pairs = ItemOf(ArgumentsOf(object), 0);
  if (pairs.is_sequence()) {
    for (const Value* pair : pairs.items) {
      if (!AddMember(ItemOf(*pair, 0), ItemOf(*pair, 1), members, budget))
        return false;
    }
  } else if (!pairs.items.empty()) {
    return false;
  }
  const Value* assigned = object.items[Value::kAssigned];
  return assigned == nullptr || AddMembers(*assigned, members, budget);
}

// Integers may stand among floats, if f64 has them exactly.
std::optional<PrimitiveType> TypeOf(absl::Span<const Value* const> numbers) {
  const auto all = [&](Value::Kind kind) {
    return absl::c_all_of(numbers,
                          [kind](const Value* v) { return v->kind == kind; });
  };
  const auto is_real = [](const Value* v) {
    constexpr int64_t kExact = int64_t{1} << 53;
    return v->kind == Value::kFloat ||
           (v->kind == Value::kInteger && -kExact <= v->number &&
            v->number <= kExact);
  };
  if (all(Value::kBool)) return PRED;
  if (all(Value::kInteger)) return S64;
  if (absl::c_all_of(numbers, is_real)) return F64;
  return std::nullopt;
}

// Does not recurse, since objects may be nested to any depth.
class Speller {
 public:
  Speller(const Pickle& pickle,
          absl::FunctionRef<bool(const Value&)> is_left_out)
      : pickle_(pickle), is_left_out_(is_left_out), out_(pickle.file.name()) {}

  absl::StatusOr<InputFile> Spell(const Value& root) && {
    TF_RETURN_IF_ERROR(Begin(root));
    while (!open_.empty()) {
      const Value& value = *open_.back().first;
      const size_t next = open_.back().second++;
      if (next == value.items.size()) {
        TF_RETURN_IF_ERROR(out_.Append(BracketsOf(value).substr(1)));
        open_.pop_back();
      } else if (value.items[next] != nullptr) {
        TF_RETURN_IF_ERROR(out_.Append(Separator(value, next)));
        TF_RETURN_IF_ERROR(Begin(*value.items[next]));
      }
    }
    return std::move(out_).Finish();
  }

 private:
  static absl::string_view BracketsOf(const Value& value) {
    if (value.kind == Value::kTuple) return "()";
    if (value.kind == Value::kList) return "[]";
    return value.kind >= Value::kPersistent ? "<>" : "{}";
  }

  static absl::string_view Separator(const Value& value, size_t index) {
    constexpr absl::string_view kParts[Value::kParts] = {"", "", " state ",
                                                         " items ", " keys "};
    if (value.kind == Value::kObject) return kParts[index];
    if (value.kind == Value::kDict && index % 2 == 1) return ": ";
    return index == 0 ? "" : ", ";
  }

  absl::Status SpellString(const Value& string) {
    const auto escape = [&](absl::string_view part) {
      return out_.Append(absl::CEscape(part));
    };
    TF_RETURN_IF_ERROR(out_.Append(string.kind == Value::kText    ? "'"
                                   : string.kind == Value::kBytes ? "b'"
                                                                  : "int'"));
    TF_RETURN_IF_ERROR(string.size > kLongestTextKept
                           ? pickle_.BytesOf(string).ForEachBlock(escape)
                           : escape(string.text));
    return out_.Append("'");
  }

  absl::Status Begin(const Value& value) {
    if (is_left_out_(value)) return out_.Append("<array>");
    if (!value.items.empty() || value.size > kLongestTextKept) {
      const auto [place, is_new] = seen_.emplace(&value, seen_.size());
      if (!is_new) {
        return out_.Append(absl::StrCat("<again ", place->second, ">"));
      }
    }
    if (value.is_string()) return SpellString(value);
    switch (value.kind) {
      case Value::kNone:
        return out_.Append("None");
      case Value::kBool:
        return out_.Append(value.number != 0 ? "True" : "False");
      case Value::kInteger:
        return out_.Append(absl::StrCat(value.number));
      case Value::kFloat:
        return out_.Append(FormatElement(F64, &value.number));
      case Value::kGlobal:
        return out_.Append(absl::CEscape(value.text));
      default:
        open_.emplace_back(&value, 0);
        return out_.Append(value.kind == Value::kSet
                               ? "set{"
                               : BracketsOf(value).substr(0, 1));
    }
  }

  const Pickle& pickle_;
  const absl::FunctionRef<bool(const Value&)> is_left_out_;
  Spool out_;
  // The values that have been begun, each with its next item.
  std::vector<std::pair<const Value*, size_t>> open_;
  std::unordered_map<const Value*, size_t> seen_;
};

}  // namespace

const Value& ItemOf(const Value& sequence, size_t index) {
  return sequence.is_sequence() && index < sequence.items.size()
             ? *sequence.items[index]
             : None();
}

absl::string_view CallableOf(const Value& value) {
  if (value.kind != Value::kObject) return "";
  const Value* callable = value.items[Value::kCallable];
  // The legacy format has ("module", class, file, source) for a layer's class.
  if (callable->kind == Value::kPersistent) {
    callable = &ItemOf(*callable->items[0], 1);
  }
  return callable->kind == Value::kGlobal ? callable->text : "";
}

const Value& ArgumentsOf(const Value& value) {
  return value.kind == Value::kObject ? *value.items[Value::kArguments]
                                      : None();
}

const Value* Lookup(const Value& dict, absl::string_view key) {
  if (dict.kind != Value::kDict) return nullptr;
  const size_t end = std::min(dict.items.size(), 2 * kKeysSearched);
  for (size_t i = 0; i < end; i += 2) {
    if (dict.items[i]->text == key) return dict.items[i + 1];
  }
  return nullptr;
}

std::optional<std::vector<int64_t>> IntegersOf(const Value& value) {
  const Value& list = Untyped(value);
  if (!list.is_sequence() || list.items.size() > kMaxRank) return std::nullopt;
  std::vector<int64_t> integers;
  for (const Value* item : list.items) {
    if (item->kind != Value::kInteger) return std::nullopt;
    integers.push_back(item->number);
  }
  return integers;
}

std::optional<std::string> KeyName(const Value& key) {
  if (key.kind == Value::kInteger) return absl::StrCat(key.number);
  if (key.kind != Value::kText || key.size > kLongestTextKept) {
    return std::nullopt;
  }
  return std::string(key.text);
}

std::optional<std::vector<Member>> MembersOf(const Value& value,
                                             Budget& budget) {
  const Value& container = Untyped(value);
  std::vector<Member> members;
  if (container.is_sequence()) {
    budget.Spend(sizeof(Member) * container.items.size());
    if (!budget.Check().ok()) return std::nullopt;
    for (const Value* item : container.items) {
      members.push_back({absl::StrCat(members.size()), item});
    }
  } else if (container.kind == Value::kDict
                 ? !AddMembers(container, members, budget)
                 : !AddMembersOfObject(container, members, budget)) {
    return std::nullopt;
  }
  return members;
}

std::optional<Literal> NumbersOf(const Value& value) {
  const Value* const only = &Untyped(value);
  const bool is_list = only->is_sequence();
  const absl::Span<const Value* const> numbers(
      is_list ? only->items.data() : &only, is_list ? only->items.size() : 1);
  const std::optional<PrimitiveType> type = TypeOf(numbers);
  if (numbers.empty() || !type) return std::nullopt;
  const auto count = static_cast<int64_t>(numbers.size());
  Literal array(is_list ? ShapeUtil::MakeShape(*type, {count})
                        : ShapeUtil::MakeScalarShape(*type));
  void* const data = array.untyped_data();
  for (int64_t i = 0; i < count; ++i) {
    const int64_t number = numbers[i]->number;
    if (type == PRED) {
      StoreUnaligned(number != 0, data, i);
    } else if (type == F64 && numbers[i]->kind == Value::kInteger) {
      StoreUnaligned(static_cast<double>(number), data, i);
    } else {
      StoreUnaligned(number, data, i);
    }
  }
  return array;
}

std::string Describe(const Value& value) {
  const auto count = static_cast<int64_t>(value.items.size());
  switch (value.kind) {
    case Value::kNone:
      return "None";
    case Value::kLongInteger:
      return "an integer of more than 64 bits";
    case Value::kText:
      return value.size > kLongestTextKept ? "a long text"
                                           : "the text " + Quoted(value.text);
    case Value::kBytes:
      return "a string of " + Counted(value.size, "byte");
    case Value::kGlobal:
      return "the name " + Abbreviated(value.text, 200);
    case Value::kTuple:
    case Value::kList:
    case Value::kSet:
      return "a collection of " + Counted(count, "item");
    case Value::kDict:
      return "a dictionary of " + Counted(count / 2, "item");
    default:
      return CallableOf(value).empty()
                 ? "a Python object"
                 : "an object of " + Abbreviated(CallableOf(value), 200);
  }
}

absl::StatusOr<InputFile> Spell(
    const Pickle& pickle, const Value& value,
    absl::FunctionRef<bool(const Value&)> is_left_out) {
  return Speller(pickle, is_left_out).Spell(value);
}

}  // namespace xla::internal::torch
