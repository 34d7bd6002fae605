// The values of a Summary as entries, and back.

#ifndef XLA_TENSORBOARD_INTERNAL_SUMMARY_ENTRY_H_
#define XLA_TENSORBOARD_INTERNAL_SUMMARY_ENTRY_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/base/output_file.h"
#include "xla/io/archive.h"
#include "xla/io/options.h"
#include "xla/tensorflow/summary.pb.h"

namespace xla::internal {

// The StoredForm::encoding of a value that is more than an array, or none.
inline constexpr absl::string_view kSummaryValueEncoding = "summary_value";

// What the entries of one file share.
struct SummaryFile {
  std::string name;
  InputOptions options;
};

// Gives a value again when it is read, so that a log need not stay in memory.
using FetchValue =
    std::function<absl::StatusOr<std::shared_ptr<const tf::Summary::Value>>()>;

// The entry's metadata keeps `plugin` and what `value` says about its tag, for
// ValueOfEntry.
io::Entry EntryOfValue(std::string name, const tf::Summary::Value& value,
                       const tf::SummaryMetadata::PluginData& plugin,
                       const std::shared_ptr<const SummaryFile>& file,
                       const FetchValue& fetch);

// An entry with a stored form is written as it was, under `tag`. Any other that
// came from a Summary returns to its dashboard, and an f32 scalar
// goes to that of the scalars. Anything else is a tensor that none shows.
absl::StatusOr<tf::Summary::Value> ValueOfEntry(const io::Entry& entry,
                                                absl::string_view tag,
                                                const OutputFile& file);

// Whether all that `value` says is in its metadata, as with hyperparameters.
bool IsMetadataAlone(const tf::Summary::Value& value);

// The plugin that `value` names or implies.
tf::SummaryMetadata::PluginData PluginDataOf(const tf::Summary::Value& value);

// Old files have a node's name in place of a tag.
inline const std::string& TagOf(const tf::Summary::Value& value) {
  return value.tag().empty() ? value.node_name() : value.tag();
}

}  // namespace xla::internal

#endif  // XLA_TENSORBOARD_INTERNAL_SUMMARY_ENTRY_H_
