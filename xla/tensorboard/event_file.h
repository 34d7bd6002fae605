// The files that `tensorboard --logdir` reads. Each folder is a run:
//
//   TF_ASSIGN_OR_RETURN(auto writer,
//                       tensorboard::EventWriter::Create("logs/baseline"));
//   for (int64_t step = 0; step < steps; ++step) {
//     TF_ASSIGN_OR_RETURN(auto loss,
//                         tensorboard::ScalarSummary("loss", Train()));
//     TF_RETURN_IF_ERROR(writer.Write(loss, step));
//   }
//
// io::Open reads the logged values back as entries named TAG@STEP.

#ifndef XLA_TENSORBOARD_EVENT_FILE_H_
#define XLA_TENSORBOARD_EVENT_FILE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "xla/input_options.h"
#include "xla/tensorboard/summary.h"  // IWYU pragma: export

namespace xla::tensorboard {

using Event = tf::Event;

// Nothing is buffered, so a running TensorBoard sees each event as soon as it
// is written. Several threads may write at once, and io::Save may add to the
// file meanwhile.
class EventWriter {
 public:
  // Starts a new file in `folder`, which is made if it is missing.
  static absl::StatusOr<EventWriter> Create(const std::string& folder);

  EventWriter(EventWriter&&) noexcept;
  EventWriter& operator=(EventWriter&&) noexcept;
  ~EventWriter();

  const std::string& path() const;

  // `wall_time` is in seconds since 1970, and now by default. A write that
  // fails is taken back, so that later ones remain readable.
  absl::Status Write(const Summary& summary, int64_t step,
                     std::optional<double> wall_time = std::nullopt);

 private:
  class File;

  explicit EventWriter(std::unique_ptr<File> file);

  std::unique_ptr<File> file_;
};

// Adds one file with all of `summaries` to `folder`, or none if that fails.
absl::Status WriteLog(const std::string& folder,
                      absl::Span<const Summary> summaries, int64_t step);

using SummarySink = absl::FunctionRef<absl::Status(const Summary&)>;

// The same for summaries that do not all fit in memory: `produce` passes them
// to its argument one by one. If it fails, so does this.
absl::Status StreamLog(const std::string& folder, int64_t step,
                       absl::FunctionRef<absl::Status(SummarySink)> produce);

// Calls `visit` with each event of a file, in order. A last record that is cut
// short is normal in a live log. A damaged record ends the visits with a
// DataLoss error that gives its offset.
absl::Status ForEachEvent(const std::string& path,
                          absl::FunctionRef<void(const Event&)> visit,
                          const InputOptions& options = {});

}  // namespace xla::tensorboard

#endif  // XLA_TENSORBOARD_EVENT_FILE_H_
