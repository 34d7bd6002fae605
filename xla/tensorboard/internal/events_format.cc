// A TensorBoard event file, or all those of a run. The entries are TAG@STEP.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/tensorboard/internal/event_records.h"
#include "xla/tensorboard/internal/events_folder.h"
#include "xla/tensorboard/internal/events_reader.h"
#include "xla/tensorboard/internal/formats.h"
#include "xla/tensorboard/internal/summary_entry.h"
#include "xla/tensorflow/internal/data_type.h"
#include "xla/tensorflow/internal/losses.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> OpenFile(const Source& source, Reading& reading) {
  return ReadEvents(source.file.name(), {source.file}, reading);
}

class LogFolder final : public FileSet {
 public:
  std::vector<std::string> Find(const std::string& path) const override {
    return EventFilesIn(path);
  }

  absl::StatusOr<std::optional<io::Archive>> Open(
      const std::string& path, absl::Span<const std::string> paths,
      Reading& reading) const override {
    std::vector<InputFile> files;
    for (const std::string& file : paths) {
      TF_ASSIGN_OR_RETURN(const Source source, reading.OpenSource(file));
      TF_ASSIGN_OR_RETURN(const bool is_stray, IsStrayAmongEventFiles(source));
      if (is_stray) {
        reading.origin->ForgetFile(file);
        Warn(reading.on_note,
             source.file.name() + ": not a file of events; it is left out");
      } else {
        files.push_back(source.file);
      }
    }
    if (files.empty()) return std::nullopt;
    TF_ASSIGN_OR_RETURN(
        io::Archive log,
        ReadEvents(files.size() == 1 ? files[0].name() : Printable(path), files,
                   reading));
    return log;
  }
};

absl::Status WriteEvent(const tf::Event& event, OutputFile& file) {
  const absl::StatusOr<std::string> record = EventRecord(event);
  TF_RETURN_IF_ERROR(WithContext(file.name(), record.status()));
  return file.Write(*record);
}

double SecondsOrNow(absl::string_view text) {
  double seconds = 0;
  return absl::SimpleAtod(text, &seconds) ? seconds : WallTimeNow();
}

absl::Status WriteExtra(const io::Entry& extra, OutputFile& file) {
  TF_ASSIGN_OR_RETURN(const std::string bytes, extra.StoredBytes());
  tf::Event event;
  TF_RET_CHECK(event.ParseFromString(bytes));
  event.set_wall_time(SecondsOrNow(extra.stored()->header));
  return WriteEvent(event, file);
}

absl::Status WriteValue(const io::Entry& entry, OutputFile& file) {
  const auto [tag, step] = SplitEventName(entry.name());
  const auto time = entry.metadata().find(kWallTimeKey);
  tf::Event event;
  event.set_wall_time(
      SecondsOrNow(time == entry.metadata().end() ? "" : time->second));
  event.set_step(step);
  TF_ASSIGN_OR_RETURN(*event.mutable_summary()->add_value(),
                      ValueOfEntry(entry, tag, file));
  return WriteEvent(event, file);
}

// The extras come first, in their order. So the entries again replace what they
// replaced, and no restart discards them.
absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions& options) {
  std::map<std::pair<absl::string_view, int64_t>, const io::Entry*> latest;
  const auto place_of = [&](absl::string_view name) -> const io::Entry*& {
    const auto [tag, step] = SplitEventName(name);
    return latest[{tag, step}];
  };
  for (const io::Entry& entry : archive.entries) {
    const io::Entry* earlier = std::exchange(place_of(entry.name()), &entry);
    // Saving to `LOG:loss` is meant to replace the "loss@0" read from the log.
    if (earlier != nullptr && earlier->metadata().count(kWallTimeKey) == 0) {
      return absl::InvalidArgumentError(
          absl::StrCat(file.name(), ": ", Quoted(earlier->name()), " and ",
                       Quoted(entry.name()), " are the same tag and step"));
    }
  }
  // A bare tag is written at step 0, but is read as the last step.
  for (const io::Entry& entry : archive.entries) {
    const auto [tag, step] = SplitEventName(entry.name());
    if (tag != entry.name()) continue;
    const auto later = latest.upper_bound({tag, step});
    if (later != latest.end() && later->first.first == tag &&
        later->second->metadata().count(kWallTimeKey) != 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          file.name(), ": the log has ", Quoted(later->second->name()),
          ", so say which step ", Quoted(tag), " is, as in TAG@STEP"));
    }
  }
  WarnOfLosses(archive, file.name(), options);
  TF_RETURN_IF_ERROR(WriteEvent(VersionEvent(), file));
  for (const io::Entry& extra : archive.extras) {
    // Without its successor, a replaced value would come back to life.
    const std::string& successor = extra.stored()->description;
    if (successor.empty() || place_of(successor) != nullptr) {
      TF_RETURN_IF_ERROR(WriteExtra(extra, file));
    }
  }
  for (const io::Entry& entry : archive.entries) {
    if (place_of(entry.name()) == &entry) {
      TF_RETURN_IF_ERROR(WriteValue(entry, file));
    }
  }
  return absl::OkStatus();
}

constexpr LogFolder kLogFolder;

}  // namespace

const Format kEventsFormat = {
    .name = "events",
    .patterns = "*tfevents*",
    .holds = kManyEntries,
    .has_type = TensorFlowHas,
    .carries = "summary_value event",
    .sniff = StartsAsEventFile,
    .open = OpenFile,
    .write = Write,
    .files = &kLogFolder,
};

}  // namespace xla::internal
