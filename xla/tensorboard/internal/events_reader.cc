// A first pass notes where each value lies, in a few bytes for each. Once it is
// known which of them count, a second makes the entries.

#include "xla/tensorboard/internal/events_reader.h"

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/io/internal/proto_file.h"
#include "xla/tensorboard/internal/event_records.h"
#include "xla/tensorboard/internal/summary_entry.h"
#include "xla/tensorboard/internal/summary_value.h"
#include "xla/tensorflow/internal/python_text.h"

namespace xla::internal {
namespace {

using Value = tf::Summary::Value;

// The entry that stands for all from a damaged record on.
constexpr char kDamagedRest[] = "(damaged)";

constexpr size_t kTagsListed = 8;

// Parses the events of a file again as they are wanted. It keeps the latest,
// since the values of one event are usually read one after another.
class EventCache {
 public:
  explicit EventCache(const InputFile& file)
      : name_(file.name()), window_(file) {}

  // The event has more than `index` values.
  absl::StatusOr<std::shared_ptr<const tf::Event>> Get(EventPlace place,
                                                       int index) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (event_ == nullptr || place.offset != parsed_) {
      TF_ASSIGN_OR_RETURN(const absl::string_view bytes,
                          window_.Read(place.offset, place.size));
      auto event = std::make_shared<tf::Event>();
      if (!event->ParseFromArray(bytes.data(), place.size)) return Changed();
      event_ = std::move(event);
      parsed_ = place.offset;
    }
    if (index >= event_->summary().value_size()) return Changed();
    return event_;
  }

 private:
  absl::Status Changed() const {
    return absl::DataLossError(name_ + ": the file changed while it was open");
  }

  const std::string name_;
  std::mutex mutex_;
  LogWindow window_;
  int64_t parsed_ = 0;
  std::shared_ptr<const tf::Event> event_;
};

struct LogFile {
  std::shared_ptr<const SummaryFile> about;
  std::shared_ptr<EventCache> events;
};

enum class Role : uint8_t { kValue, kReplaced, kDiscarded, kRestart, kOther };

// One value of a summary, or an event that has none.
struct Item {
  int64_t step;
  EventPlace place;
  const std::string* tag;
  // TensorFlow names the plugin at the first step of a tag only.
  const std::string* plugin;
  int32_t file;
  int32_t index;  // Of the value, or -1.
  Role role;
};

class LogReader {
 public:
  LogReader(const std::string& name, Reading& reading)
      : name_(name), reading_(reading) {}

  // Notes the items of `file`, up to any damage.
  void Scan(const InputFile& file) {
    files_.push_back({std::make_shared<const SummaryFile>(
                          SummaryFile{file.name(), reading_.options}),
                      std::make_shared<EventCache>(file)});
    const absl::StatusOr<int64_t> end = ForEachEventRecord(
        file,
        [&](const tf::Event& event, EventPlace place) { Note(event, place); });
    damage_.Update(end.status());
    if (end.ok() && *end < file.size()) {
      unfinished_.push_back(file.Growing().Part(*end));
    }
  }

  absl::StatusOr<io::Archive> Finish() && {
    if (!damage_.ok() && plugins_.empty()) return damage_;
    DiscardAtRestarts();
    io::Archive archive;
    archive.name = name_;
    if (!damage_.ok()) {
      // What came before is sound, and TensorBoard shows it too.
      Warn(reading_.options.on_warning,
           absl::StrCat(damage_.message(), "; the rest of the log is lost"));
    }
    TF_RETURN_IF_ERROR(reading_.wanted ? AddWanted(archive) : AddAll(archive));
    return archive;
  }

 private:
  bool MayBeWanted(absl::string_view tag) const {
    return !reading_.wanted || tag == *reading_.wanted ||
           tag == SplitEventName(*reading_.wanted).tag;
  }

  void Note(const tf::Event& event, EventPlace place) {
    const auto file = static_cast<int32_t>(files_.size() - 1);
    Item item = {event.step(), place, nullptr, nullptr, file, -1, Role::kOther};
    if (event.session_log().status() == tf::SessionLog::START) {
      item.role = Role::kRestart;
    }
    if (!event.has_summary() && event.what_case() != tf::Event::kFileVersion &&
        (!reading_.wanted || item.role == Role::kRestart)) {
      items_.push_back(item);
    }
    for (const Value& value : event.summary().value()) {
      ++item.index;
      auto& [tag, plugin] = *plugins_.try_emplace(TagOf(value)).first;
      if (const absl::string_view own = PluginOf(value);
          plugin == nullptr || (!own.empty() && own != *plugin)) {
        plugin = &plugin_names_.emplace_back(own);
      }
      item.tag = &tag;
      item.plugin = plugin;
      item.role = IsMetadataAlone(value) ? Role::kOther : Role::kValue;
      if (MayBeWanted(tag)) items_.push_back(item);
    }
  }

  // A restart at a step takes back what was logged for that step or later ones.
  void DiscardAtRestarts() {
    std::optional<int64_t> restart;
    for (auto item = items_.rbegin(); item != items_.rend(); ++item) {
      if (item->role == Role::kRestart) {
        restart = std::min(item->step, restart.value_or(item->step));
      } else if (item->role == Role::kValue && restart &&
                 item->step >= *restart) {
        item->role = Role::kDiscarded;
      }
    }
  }

  static std::string NameOf(const Item& item) {
    return absl::StrCat(*item.tag, "@", item.step);
  }

  absl::StatusOr<io::Entry> EntryOf(const Item& item) const {
    const LogFile& file = files_[item.file];
    TF_ASSIGN_OR_RETURN(const auto event,
                        file.events->Get(item.place, item.index));
    WarnOfUnknownField(*event, file.about->name, reading_.options.on_warning);
    WarnOfUnknownField(event->summary(), file.about->name,
                       reading_.options.on_warning);
    const Value& value = event->summary().value(item.index);
    tf::SummaryMetadata::PluginData plugin = PluginDataOf(value);
    plugin.set_plugin_name(*item.plugin);
    io::Entry entry = EntryOfValue(
        NameOf(item), value, plugin, file.about,
        [events = file.events, place = item.place,
         index = item.index]() -> absl::StatusOr<std::shared_ptr<const Value>> {
          TF_ASSIGN_OR_RETURN(const auto again, events->Get(place, index));
          return std::shared_ptr<const Value>(again,
                                              &again->summary().value(index));
        });
    entry.metadata()[kWallTimeKey] = PythonDouble(event->wall_time());
    return entry;
  }

  void AddExtra(const std::string& what, StoredForm stored,
                io::Archive& archive) {
    const int64_t number = ++extra_counts_[what];
    archive.extras.push_back(
        ExtraEntry(name_, number == 1 ? what : absl::StrCat(what, " #", number),
                   std::move(stored)));
  }

  absl::Status AddExtra(const Item& item, io::Archive& archive) {
    const std::shared_ptr<EventCache>& events = files_[item.file].events;
    TF_ASSIGN_OR_RETURN(const auto event, events->Get(item.place, item.index));
    // Two runs are equal whenever they were logged.
    const auto timeless = [events, name = name_, place = item.place,
                           index = item.index]() -> absl::StatusOr<InputFile> {
      TF_ASSIGN_OR_RETURN(const auto whole, events->Get(place, index));
      tf::Event part;
      if (index < 0) {
        part = *whole;
        part.clear_wall_time();
      } else {
        part.set_step(whole->step());
        *part.mutable_summary()->add_value() = whole->summary().value(index);
      }
      return InputFile::Own(name, part.SerializeAsString());
    };
    std::string what = "event";
    if (item.tag != nullptr) what = NameOf(item);
    if (item.role == Role::kReplaced) what = "replaced " + what;
    if (item.role == Role::kDiscarded) what = "discarded " + what;
    if (event->what_case() == tf::Event::kGraphDef) what = "graph";
    if (event->has_session_log()) what = "session log";
    AddExtra(what,
             {kEventEncoding, timeless,
              item.role == Role::kReplaced ? NameOf(item) : "",
              PythonDouble(event->wall_time())},
             archive);
    return absl::OkStatus();
  }

  void NoteRepeats(const std::string& name, int64_t count) const {
    if (count == 0) return;
    Warn(reading_.on_note,
         absl::StrCat(name_, ": ", Quoted(name),
                      " is repeated; the last value of a name counts, so ",
                      Counted(count, "value is", "values are"), " replaced"));
  }

  // The last value of each name, in the place of the first.
  std::vector<const Item*> KeepLastOfEachName() {
    std::vector<Item*> kept;
    absl::flat_hash_map<std::pair<const std::string*, int64_t>, size_t> places;
    const Item* repeated = nullptr;
    int64_t repeats = 0;
    for (Item& item : items_) {
      if (item.role != Role::kValue) continue;
      const auto [place, is_new] =
          places.try_emplace({item.tag, item.step}, kept.size());
      if (is_new) {
        kept.push_back(&item);
      } else {
        std::exchange(kept[place->second], &item)->role = Role::kReplaced;
        repeated = &item;
        ++repeats;
      }
    }
    if (repeated != nullptr) NoteRepeats(NameOf(*repeated), repeats);
    return {kept.begin(), kept.end()};
  }

  absl::Status AddAll(io::Archive& archive) {
    const std::vector<const Item*> kept = KeepLastOfEachName();
    archive.entries.reserve(kept.size() + 1);
    for (const Item* item : kept) {
      TF_ASSIGN_OR_RETURN(io::Entry entry, EntryOf(*item));
      archive.entries.push_back(std::move(entry));
    }
    // So that nothing takes the entries for the whole log.
    if (!damage_.ok()) {
      archive.entries.push_back(io::Entry::Unreadable(kDamagedRest, damage_));
    }
    for (const Item& item : items_) {
      if (item.role != Role::kValue)
        TF_RETURN_IF_ERROR(AddExtra(item, archive));
    }
    for (const InputFile& rest : unfinished_) {
      AddExtra("unfinished record", {"bytes", DataIn(rest)}, archive);
    }
    return absl::OkStatus();
  }

  absl::Status AddWanted(io::Archive& archive) {
    const std::string wanted = *reading_.wanted;
    const TagAndStep split = SplitEventName(wanted);
    const Item* named = nullptr;
    const Item* last = nullptr;
    for (const Item& item : items_) {
      if (item.role != Role::kValue) continue;
      if (*item.tag == wanted) {
        if (last == nullptr || item.step >= last->step) last = &item;
      } else if (item.step == split.step) {
        named = &item;
      }
    }
    // The last step, or the step that is missing, may be among those lost.
    if (named == nullptr) TF_RETURN_IF_ERROR(damage_);
    if (named == nullptr) named = last;
    if (named == nullptr) return NotFound(wanted);
    NoteRepeats(NameOf(*named), absl::c_count_if(items_, [&](const Item& item) {
                  return item.role == Role::kValue && item.tag == named->tag &&
                         item.step == named->step && &item != named;
                }));
    TF_ASSIGN_OR_RETURN(io::Entry entry, EntryOf(*named));
    reading_.wanted = entry.name();
    archive.left_out = "all but " + Quoted(entry.name());
    archive.entries.push_back(std::move(entry));
    return absl::OkStatus();
  }

  absl::Status NotFound(const std::string& wanted) const {
    std::string tags = plugins_.empty() ? "it has none" : "its tags are ";
    size_t listed = 0;
    for (const auto& [tag, plugin] : plugins_) {
      if (listed == kTagsListed) {
        absl::StrAppend(&tags, " and ", plugins_.size() - listed, " more");
        break;
      }
      absl::StrAppend(&tags, listed++ == 0 ? "" : ", ", Quoted(tag));
    }
    return absl::NotFoundError(absl::StrCat(name_, ": no entry is named ",
                                            Quoted(wanted), "; ", tags));
  }

  const std::string& name_;
  Reading& reading_;
  std::vector<LogFile> files_;
  std::deque<Item> items_;
  std::map<std::string, const std::string*>
      plugins_;  // The latest of each tag.
  std::deque<std::string> plugin_names_;
  std::vector<InputFile> unfinished_;
  std::map<std::string, int64_t> extra_counts_;
  absl::Status damage_;
};

}  // namespace

TagAndStep SplitEventName(absl::string_view name) {
  const size_t at = name.rfind('@');
  int64_t step = 0;
  if (at == absl::string_view::npos ||
      !absl::SimpleAtoi(name.substr(at + 1), &step)) {
    return {name};
  }
  return {name.substr(0, at), step};
}

absl::StatusOr<io::Archive> ReadEvents(const std::string& name,
                                       absl::Span<const InputFile> files,
                                       Reading& reading) {
  LogReader reader(name, reading);
  for (const InputFile& file : files) reader.Scan(file);
  return std::move(reader).Finish();
}

}  // namespace xla::internal
