#include "xla/tensorflow/internal/losses.h"

#include <cstdint>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/python_text.h"

namespace xla::internal {
namespace {

constexpr char kQuantizedKey[] = "quantized";
constexpr char kSumKey[] = "sum";
constexpr char kSumSquaresKey[] = "sum_squares";

struct Loss {
  const char* key;
  const char* what;
};

constexpr Loss kLosses[] = {
    {kQuantizedKey, "quantized types are written as plain ones"},
    {kSumKey, "histograms are written without their sums"},
};

}  // namespace

void NoteDataType(tf::DataType dtype, io::Entry& entry) {
  if (!IsQuantized(dtype)) return;
  entry.metadata()[kQuantizedKey] = std::string(tf::DataType_Name(dtype));
}

void NoteSums(const tf::HistogramProto& histogram, io::Entry& entry) {
  entry.metadata()[kSumKey] = PythonDouble(histogram.sum());
  entry.metadata()[kSumSquaresKey] = PythonDouble(histogram.sum_squares());
}

void WarnOfLosses(const io::Archive& archive, absl::string_view file_name,
                  const io::WriteOptions& options) {
  for (const Loss& loss : kLosses) {
    const auto suffers = [&](const io::Entry& entry) {
      return entry.stored() == nullptr && entry.metadata().count(loss.key) != 0;
    };
    const auto first = absl::c_find_if(archive.entries, suffers);
    if (first == archive.entries.end()) continue;
    std::string message = absl::StrCat(file_name, ": ", loss.what);
    if (!first->name().empty()) {
      absl::StrAppend(&message, ": ", Quoted(first->name()));
    }
    const int64_t others = absl::c_count_if(archive.entries, suffers) - 1;
    if (others > 0) absl::StrAppend(&message, " and ", others, " more");
    Warn(options.on_warning, message);
  }
}

}  // namespace xla::internal
