// A TensorBoard event file, or all those of a run. The entries are TAG@STEP.

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/tensorflow/events_folder.h"
#include "xla/io/internal/tensorflow/formats.h"
#include "xla/io/internal/tensorflow/losses.h"
#include "xla/io/internal/tensorflow/summary_entry.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/event_records.h"
#include "xla/tensorflow/internal/python_text.h"

namespace xla::internal {
namespace {

using Value = tf::Summary::Value;

// In the metadata of an entry, and of the archive.
constexpr char kWallTimeKey[] = "wall_time";
constexpr char kOtherEventsKey[] = "events_without_values";

// The entry that stands for all from a damaged record on. It has no step.
constexpr char kDamagedRest[] = "(damaged)";

struct TagAndStep {
  absl::string_view tag;
  int64_t step = 0;
};

// A name that does not end in a step is a tag at step 0.
TagAndStep SplitName(absl::string_view name) {
  const size_t at = name.rfind('@');
  int64_t step = 0;
  if (at == absl::string_view::npos ||
      !absl::SimpleAtoi(name.substr(at + 1), &step)) {
    return {name};
  }
  return {name.substr(0, at), step};
}

// Parses records again as their values are read. It keeps the latest, since the
// values of one event are usually read one after another.
class EventCache {
 public:
  explicit EventCache(InputFile file) : file_(std::move(file)) {}

  absl::StatusOr<std::shared_ptr<const Value>> Get(absl::string_view record,
                                                   int index) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (record.data() != parsed_) {
      auto event = std::make_shared<tf::Event>();
      if (!event->ParseFromArray(record.data(), record.size())) event->Clear();
      file_.Release(record);
      event_ = std::move(event);
      parsed_ = record.data();
    }
    if (index >= event_->summary().value_size()) {
      return absl::DataLossError("the file changed while it was open");
    }
    return std::shared_ptr<const Value>(event_,
                                        &event_->summary().value(index));
  }

 private:
  const InputFile file_;
  std::mutex mutex_;
  const char* parsed_ = nullptr;
  std::shared_ptr<const tf::Event> event_;
};

class EventLister {
 public:
  // Adds the values of `file`, up to any damage.
  absl::Status AddFile(const InputFile& file, const InputOptions& options) {
    file_ =
        std::make_shared<const SummaryFile>(SummaryFile{file.name(), options});
    cache_ = std::make_shared<EventCache>(file);
    return ForEachEventRecord(
        file, [&](const tf::Event& event, absl::string_view record) {
          Add(event, record);
        });
  }

  io::Archive Finish(const SummaryFile& log) && {
    KeepLastOfEachName(archive_, log);
    if (other_events_ > 0) {
      archive_.metadata[kOtherEventsKey] = absl::StrCat(other_events_);
    }
    return std::move(archive_);
  }

 private:
  void Add(const tf::Event& event, absl::string_view record) {
    if (event.what_case() == tf::Event::WHAT_NOT_SET) ++other_events_;
    for (int i = 0; i < event.summary().value_size(); ++i) {
      const Value& value = event.summary().value(i);
      if (value.value_case() == Value::VALUE_NOT_SET) {
        ++other_events_;  // Hyperparameters are logged as metadata alone.
        continue;
      }
      // TensorFlow names the plugin at the first step of a tag only.
      tf::SummaryMetadata::PluginData plugin = PluginDataOf(value);
      std::string& known = plugins_[TagOf(value)];
      if (plugin.plugin_name().empty()) plugin.set_plugin_name(known);
      known = plugin.plugin_name();

      archive_.entries.push_back(EntryOfValue(
          absl::StrCat(TagOf(value), "@", event.step()), value, plugin, file_,
          [cache = cache_, record, i] { return cache->Get(record, i); }));
      archive_.entries.back().metadata()[kWallTimeKey] =
          PythonDouble(event.wall_time());
    }
  }

  // These two are of the file that is being added.
  std::shared_ptr<const SummaryFile> file_;
  std::shared_ptr<EventCache> cache_;
  std::map<std::string, std::string> plugins_;
  int64_t other_events_ = 0;
  io::Archive archive_;
};

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  EventLister lister;
  absl::Status damage = lister.AddFile(source.file, options);
  for (const InputFile& file : source.later_files) {
    damage.Update(lister.AddFile(file, options));
  }
  const std::string name =
      source.later_files.empty()
          ? source.file.name()
          : Printable(
                std::filesystem::path(source.path).parent_path().native());
  io::Archive archive = std::move(lister).Finish({name, options});
  if (damage.ok()) return archive;
  if (archive.entries.empty()) return damage;
  // What came before is sound, and TensorBoard shows it too. The damage stands
  // for the rest, so that nothing takes the entries for the whole log.
  Warn(options.on_warning,
       absl::StrCat(damage.message(), "; the rest of the log is lost"));
  archive.entries.push_back(io::Entry::Unreadable(kDamagedRest, damage));
  return archive;
}

std::optional<io::Entry> FindLastStep(const io::Archive& archive,
                                      absl::string_view tag) {
  const io::Entry* last = nullptr;
  for (const io::Entry& entry : archive.entries) {
    // The last step may be among those that are lost.
    if (entry.name() == kDamagedRest) return entry;
    const TagAndStep logged = SplitName(entry.name());
    if (logged.tag == tag &&
        (last == nullptr || logged.step > SplitName(last->name()).step)) {
      last = &entry;
    }
  }
  return last == nullptr ? std::nullopt : std::optional(*last);
}

absl::Status WriteEvent(const tf::Event& event, OutputFile& file) {
  const absl::StatusOr<std::string> record = EventRecord(event);
  TF_RETURN_IF_ERROR(WithContext(file.name(), record.status()));
  return file.Write(*record);
}

double WallTimeOf(const io::Entry& entry) {
  const auto text = entry.metadata().find(kWallTimeKey);
  double seconds = 0;
  const bool is_known = text != entry.metadata().end() &&
                        absl::SimpleAtod(text->second, &seconds);
  return is_known ? seconds : WallTimeNow();
}

// Saving to `LOG:loss` is meant to replace the "loss@0" that was read from the
// log. Between entries from anywhere else, such a clash loses values.
void WarnOfReplacement(const io::Entry& lost, const io::Entry& kept,
                       const OutputFile& file,
                       const io::WriteOptions& options) {
  if (lost.metadata().count(kWallTimeKey) != 0) return;
  Warn(options.on_warning,
       absl::StrCat(file.name(), ": ", Quoted(lost.name()), " and ",
                    Quoted(kept.name()),
                    " are the same tag and step; the last counts"));
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  if (archive.metadata.count(kOtherEventsKey) != 0) {
    Warn(options.on_warning,
         file.name() + ": events without values, such as graphs, are not kept");
  }
  WarnOfLosses(archive, file.name(), options);
  // "loss" replaces "loss@0".
  std::map<std::pair<absl::string_view, int64_t>, const io::Entry*> latest;
  for (const io::Entry& entry : archive.entries) {
    const auto [tag, step] = SplitName(entry.name());
    latest[{tag, step}] = &entry;
  }
  TF_RETURN_IF_ERROR(WriteEvent(VersionEvent(), file));
  for (const io::Entry& entry : archive.entries) {
    const auto [tag, step] = SplitName(entry.name());
    if (const io::Entry* last = latest[{tag, step}]; last != &entry) {
      WarnOfReplacement(entry, *last, file, options);
      continue;
    }
    tf::Event event;
    event.set_wall_time(WallTimeOf(entry));
    event.set_step(step);
    TF_ASSIGN_OR_RETURN(*event.mutable_summary()->add_value(),
                        ValueOfEntry(entry, tag, file));
    TF_RETURN_IF_ERROR(WriteEvent(event, file));
  }
  return absl::OkStatus();
}

}  // namespace

const Format kEventsFormat = {
    .name = "events",
    .patterns = "*tfevents*",
    .holds = kManyEntries,
    .has_type = TensorFlowHas,
    .sniff = StartsAsEventFile,
    .open = Open,
    .write = Write,
    .files_in = EventFilesIn,
    .is_stray = IsStrayAmongEventFiles,
    .find_alias = FindLastStep,
};

}  // namespace xla::internal
