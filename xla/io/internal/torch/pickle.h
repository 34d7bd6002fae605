// Reads a Python pickle, of protocol 1 to 5, into a graph of values. Nothing is
// imported or called: a call becomes a value that records what was asked for.

#ifndef XLA_IO_INTERNAL_TORCH_PICKLE_H_
#define XLA_IO_INTERNAL_TORCH_PICKLE_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/input_file.h"
#include "xla/io/internal/torch/budget.h"

namespace xla::internal::torch {

// Longer strings stay in the file until they are wanted.
inline constexpr int64_t kLongestTextKept = 4096;

// Values may be shared, and may contain themselves.
struct Value {
  enum Kind : uint8_t {
    kNone,
    kBool,         // `number`.
    kInteger,      // `number`.
    kFloat,        // The bits in `number`.
    kLongInteger,  // Beyond 64 bits. A string of its bytes or digits.
    kText,         // A string: UTF-8, or any bytes from Python 2.
    kBytes,        // A string.
    kGlobal,       // "module.name" in `text`.
    kTuple,
    kList,
    kSet,
    kDict,        // Keys and values in turn.
    kPersistent,  // One item, which names something outside the pickle.
    kObject,      // An item for each Part.
  };

  // The arguments are a tuple. The last three are null unless the pickle sets
  // them; the last two are then a list and a dictionary.
  enum Part { kCallable, kArguments, kState, kAppended, kAssigned, kParts };

  bool is_string() const { return kind >= kLongInteger && kind <= kBytes; }
  bool is_sequence() const { return kind == kTuple || kind == kList; }

  Kind kind = kNone;
  // A string takes `size` bytes from the offset `number`. They are also in
  // `text`, unless they are more than kLongestTextKept.
  int64_t number = 0;
  int64_t size = 0;
  absl::string_view text;
  std::vector<Value*> items;
};

struct Pickle {
  // Reads the pickle at the start of `file`. Errors start with `context`.
  static absl::StatusOr<std::shared_ptr<const Pickle>> Read(
      const InputFile& file, absl::string_view context, Budget& budget);

  InputFile BytesOf(const Value& string) const {
    return file.Part(string.number, string.size);
  }

  InputFile file;  // Up to the end of the pickle.
  const Value* root = nullptr;
  std::deque<Value> values;
  std::deque<std::string> texts;
};

}  // namespace xla::internal::torch

#endif  // XLA_IO_INTERNAL_TORCH_PICKLE_H_
