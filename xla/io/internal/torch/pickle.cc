#include "xla/io/internal/torch/pickle.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal::torch {
namespace {

// With the names that Python's pickletools gives them.
enum Opcode : uint8_t {
  kMark = '(',
  kEmptyTuple = ')',
  kStop = '.',
  kPop = '0',
  kPopMark = '1',
  kDup = '2',
  kBinBytes = 'B',
  kShortBinBytes = 'C',
  kBinFloat = 'G',
  kInt = 'I',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kLong = 'L',
  kBinInt2 = 'M',
  kNone = 'N',
  kBinPersId = 'Q',
  kReduce = 'R',
  kBinString = 'T',
  kShortBinString = 'U',
  kBinUnicode = 'X',
  kEmptyList = ']',
  kAppend = 'a',
  kBuild = 'b',
  kGlobal = 'c',
  kDict = 'd',
  kAppends = 'e',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kList = 'l',
  kObj = 'o',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kSetItem = 's',
  kTuple = 't',
  kSetItems = 'u',
  kEmptyDict = '}',
  kProto = 0x80,
  kNewObj,
  kExt1,
  kExt2,
  kExt4,
  kTuple1,
  kTuple2,
  kTuple3,
  kNewTrue,
  kNewFalse,
  kLong1,
  kLong4,
  kShortBinUnicode,
  kBinUnicode8,
  kBinBytes8,
  kEmptySet,
  kAddItems,
  kFrozenSet,
  kNewObjEx,
  kStackGlobal,
  kMemoize,
  kFrame,
  kByteArray8,
  kReadonlyBuffer = 0x98,
};

constexpr uint64_t kNewestProtocol = 5;
constexpr int64_t kWindowBytes = int64_t{32} << 10;

using Items = std::vector<Value*>;

// The first failure is kept, and the steps after it do no harm. So only the
// loop over the opcodes has to look for it.
class Machine {
 public:
  Machine(Pickle& pickle, absl::string_view context, Budget& budget)
      : pickle_(pickle), context_(context), budget_(budget) {}

  absl::Status Run() {
    while (status_.ok()) {
      opcode_position_ = position_;
      const auto opcode = static_cast<Opcode>(Unsigned(1));
      if (opcode == kStop) {
        pickle_.root = Pop();
        pickle_.file = pickle_.file.Part(0, position_);
        break;
      }
      if (!PushPlainValue(opcode) && !Combine(opcode) && !Arrange(opcode)) {
        Fail(absl::StrFormat("0x%02x is no opcode of protocols 1 to 5",
                             static_cast<int>(opcode)));
      }
      budget_.Spend(sizeof(void*));
      status_.Update(budget_.Check());
    }
    return status_;
  }

 private:
  void Fail(absl::string_view cause) {
    status_.Update(absl::DataLossError(absl::StrCat(
        context_, ": at byte ", opcode_position_, " of the pickle: ", cause)));
  }

  // ---- The input ----

  bool HasBytes(uint64_t count) {
    if (count > static_cast<uint64_t>(pickle_.file.size() - position_)) {
      Fail("the file is cut short");
    }
    return status_.ok();
  }

  // The next `count` bytes, or as many as there are. Valid until the next call.
  absl::string_view Ahead(int64_t count) {
    count = std::min(count, pickle_.file.size() - position_);
    if (position_ + count >
        window_start_ + static_cast<int64_t>(window_.size())) {
      const absl::StatusOr<absl::string_view> window =
          pickle_.file.Part(position_, kWindowBytes).Read(scratch_);
      status_.Update(window.status());
      window_ = window.value_or("");
      window_start_ = position_;
    }
    return window_.substr(position_ - window_start_, count);
  }

  uint64_t Unsigned(int bytes) {
    uint64_t number = 0;
    if (!HasBytes(bytes)) return number;
    Ahead(bytes).copy(reinterpret_cast<char*>(&number), bytes);
    position_ += bytes;
    return number;
  }

  std::string Line() {
    const absl::string_view ahead = Ahead(kLongestTextKept);
    const size_t end = ahead.find('\n');
    if (end == absl::string_view::npos) {
      HasBytes(kLongestTextKept);
      Fail("a name or a number has no end");
      return "";
    }
    position_ += static_cast<int64_t>(end) + 1;
    return std::string(ahead.substr(0, end));
  }

  // ---- The stack ----

  Value* Make(Value::Kind kind, Items items = {}) {
    budget_.Spend(sizeof(Value) + items.size() * sizeof(void*));
    Value& value = pickle_.values.emplace_back();
    value.kind = kind;
    value.items = std::move(items);
    return &value;
  }

  Value* Push(Value::Kind kind, Items items = {}) {
    return stack_.emplace_back(Make(kind, std::move(items)));
  }

  Items Pop(size_t count) {
    if (count > stack_.size() - (marks_.empty() ? 0 : marks_.back())) {
      Fail("a value is missing from the stack");
      return Items(count, Make(Value::kNone));
    }
    Items items(stack_.end() - count, stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
  }

  Value* Pop() { return Pop(1)[0]; }
  Value* Top() { return stack_.emplace_back(Pop()); }

  Items PopToMark() {
    if (marks_.empty()) {
      Fail("a mark is missing from the stack");
      return {};
    }
    Items items = Pop(stack_.size() - marks_.back());
    marks_.pop_back();
    return items;
  }

  // ---- Values without parts ----

  absl::string_view Keep(std::string text) {
    budget_.Spend(sizeof(std::string) + text.size());
    return pickle_.texts.emplace_back(std::move(text));
  }

  void PushNumber(Value::Kind kind, int64_t number) {
    Push(kind)->number = number;
  }

  void PushString(Value::Kind kind, uint64_t size) {
    if (!HasBytes(size)) return;
    Value* string = Push(kind);
    string->number = position_;
    string->size = static_cast<int64_t>(size);
    if (string->size <= kLongestTextKept) {
      string->text = Keep(std::string(Ahead(string->size)));
    }
    position_ += string->size;
  }

  void PushBinaryInteger(uint64_t size) {
    if (size > sizeof(int64_t)) return PushString(Value::kLongInteger, size);
    const int bytes = static_cast<int>(size);
    PushNumber(Value::kInteger,
               bytes == 0 ? 0 : SignExtend(Unsigned(bytes), 8 * bytes));
  }

  // Protocol 1 spells out truth values and large integers.
  void PushDecimalInteger() {
    const int64_t start = position_;
    const std::string line = Line();
    int64_t number = 0;
    if (absl::SimpleAtoi(absl::StripSuffix(line, "L"), &number)) {
      const bool is_bool = line == "00" || line == "01";
      return PushNumber(is_bool ? Value::kBool : Value::kInteger, number);
    }
    Value* digits = Push(Value::kLongInteger);
    digits->number = start;
    digits->size = static_cast<int64_t>(line.size());
    digits->text = Keep(line);
  }

  void PushGlobal(absl::string_view module, absl::string_view name) {
    Push(Value::kGlobal)->text = Keep(absl::StrCat(module, ".", name));
  }

  // Each of these three returns whether the opcode is one of its own.
  bool PushPlainValue(Opcode opcode) {
    // clang-format off
    switch (opcode) {
      case kNone: Push(Value::kNone); break;
      case kNewFalse: PushNumber(Value::kBool, 0); break;
      case kNewTrue: PushNumber(Value::kBool, 1); break;
      case kBinInt1: PushNumber(Value::kInteger, Unsigned(1)); break;
      case kBinInt2: PushNumber(Value::kInteger, Unsigned(2)); break;
      case kBinInt: PushBinaryInteger(4); break;
      case kLong1: PushBinaryInteger(Unsigned(1)); break;
      case kLong4: PushBinaryInteger(Unsigned(4)); break;
      case kInt: case kLong: PushDecimalInteger(); break;
      case kBinFloat: PushNumber(Value::kFloat, __builtin_bswap64(Unsigned(8))); break;
      case kShortBinString: case kShortBinUnicode: PushString(Value::kText, Unsigned(1)); break;
      case kBinString: case kBinUnicode: PushString(Value::kText, Unsigned(4)); break;
      case kBinUnicode8: PushString(Value::kText, Unsigned(8)); break;
      case kShortBinBytes: PushString(Value::kBytes, Unsigned(1)); break;
      case kBinBytes: PushString(Value::kBytes, Unsigned(4)); break;
      case kBinBytes8: case kByteArray8: PushString(Value::kBytes, Unsigned(8)); break;
      case kExt1: case kExt2: case kExt4:
        PushGlobal("extension", absl::StrCat(Unsigned(1 << (opcode - kExt1))));
        break;
      case kGlobal: {
        const std::string module = Line();
        PushGlobal(module, Line());
        break;
      }
      default: return false;
    }
    // clang-format on
    return true;
  }

  // ---- Values with parts ----

  void PushObject(Value* callable, Value* arguments) {
    if (arguments->kind != Value::kTuple) {
      return Fail("the arguments of a call are no tuple");
    }
    Push(Value::kObject, {callable, arguments, nullptr, nullptr, nullptr});
  }

  // Adds to the value on top, which is of `kind` or an object that acts as one.
  void Extend(Value::Kind kind, const Items& items) {
    Value* target = Top();
    if (target->kind == Value::kObject) {
      Value*& part = target->items[kind == Value::kDict ? Value::kAssigned
                                                        : Value::kAppended];
      if (part == nullptr) {
        part = Make(kind == Value::kDict ? kind : Value::kList);
      }
      target = part;
    } else if (target->kind != kind) {
      return Fail("items are added to a value of another kind");
    }
    if (kind == Value::kDict && items.size() % 2 != 0) {
      return Fail("a key has no value");
    }
    target->items.insert(target->items.end(), items.begin(), items.end());
  }

  void SetState(Value* state) {
    Value* object = Top();
    if (object->kind != Value::kObject) {
      return Fail("a state is given to what is no object");
    }
    Value*& old = object->items[Value::kState];
    old = old == nullptr ? state : Make(Value::kTuple, {old, state});
  }

  bool Combine(Opcode opcode) {
    Items items;
    // clang-format off
    switch (opcode) {
      case kEmptyTuple: Push(Value::kTuple); break;
      case kEmptyList: Push(Value::kList); break;
      case kEmptySet: Push(Value::kSet); break;
      case kEmptyDict: Push(Value::kDict); break;
      case kTuple1: case kTuple2: case kTuple3: Push(Value::kTuple, Pop(opcode - kTuple1 + 1)); break;
      case kTuple: Push(Value::kTuple, PopToMark()); break;
      case kList: Push(Value::kList, PopToMark()); break;
      case kFrozenSet: Push(Value::kSet, PopToMark()); break;
      case kAppend: Extend(Value::kList, Pop(1)); break;
      case kAppends: Extend(Value::kList, PopToMark()); break;
      case kAddItems: Extend(Value::kSet, PopToMark()); break;
      case kSetItem: Extend(Value::kDict, Pop(2)); break;
      case kSetItems: Extend(Value::kDict, PopToMark()); break;
      case kBinPersId: Push(Value::kPersistent, Pop(1)); break;
      case kBuild: SetState(Pop()); break;
      // clang-format on
      case kDict:
        items = PopToMark();
        Push(Value::kDict);
        Extend(Value::kDict, items);
        break;
      case kStackGlobal:
        items = Pop(2);
        if (items[0]->text.empty() || items[1]->text.empty()) {
          Fail("a class or function has no name");
        }
        PushGlobal(items[0]->text, items[1]->text);
        break;
      case kReduce:
      case kNewObj:
        items = Pop(2);
        PushObject(items[0], items[1]);
        break;
      case kNewObjEx:
        items = Pop(3);
        PushObject(items[0], Make(Value::kTuple, {items[1], items[2]}));
        break;
      case kObj:
        items = PopToMark();
        if (items.empty()) {
          Fail("an object has no class");
          break;
        }
        PushObject(items[0],
                   Make(Value::kTuple, Items(items.begin() + 1, items.end())));
        break;
      default:
        return false;
    }
    return true;
  }

  // ---- The memo, marks and framing ----

  void Remember(uint64_t index) {
    // Picklers count up from 0 or 1, and spend a byte at least on each.
    if (index > static_cast<uint64_t>(position_)) {
      return Fail(absl::StrCat("the memo has no room at ", index));
    }
    if (index >= memo_.size()) {
      budget_.Spend((index - memo_.size()) * sizeof(void*));
      status_.Update(budget_.Check());
      if (!status_.ok()) return;
      memo_.resize(index + 1);
    }
    memo_[index] = Top();
  }

  void Recall(uint64_t index) {
    if (index >= memo_.size() || memo_[index] == nullptr) {
      return Fail(absl::StrCat("the memo has nothing at ", index));
    }
    stack_.push_back(memo_[index]);
  }

  bool Arrange(Opcode opcode) {
    // clang-format off
    switch (opcode) {
      case kMark: marks_.push_back(stack_.size()); break;
      case kPop: Pop(); break;
      case kPopMark: PopToMark(); break;
      case kDup: stack_.push_back(Top()); break;
      case kBinPut: Remember(Unsigned(1)); break;
      case kLongBinPut: Remember(Unsigned(4)); break;
      case kMemoize: Remember(memo_.size()); break;
      case kBinGet: Recall(Unsigned(1)); break;
      case kLongBinGet: Recall(Unsigned(4)); break;
      case kFrame: HasBytes(Unsigned(8)); break;
      case kReadonlyBuffer: break;
      case kProto:
        if (Unsigned(1) > kNewestProtocol) Fail("the protocol is newer than 5");
        break;
      default: return false;
    }
    // clang-format on
    return true;
  }

  Pickle& pickle_;
  const absl::string_view context_;
  Budget& budget_;
  absl::Status status_;

  int64_t position_ = 0;
  int64_t opcode_position_ = 0;
  int64_t window_start_ = 0;
  absl::string_view window_;
  std::string scratch_;

  Items stack_;
  std::vector<size_t> marks_;
  Items memo_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const Pickle>> Pickle::Read(
    const InputFile& file, absl::string_view context, Budget& budget) {
  const auto pickle = std::make_shared<Pickle>(Pickle{file});
  TF_RETURN_IF_ERROR(Machine(*pickle, context, budget).Run());
  return pickle;
}

}  // namespace xla::internal::torch
