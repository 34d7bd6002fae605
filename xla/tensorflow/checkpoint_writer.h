// Writes a checkpoint that TensorFlow loads, with control over slices and data
// files. For whole variables in one data file, io::Save is enough; io::Open
// reads any checkpoint.
//
//   tf::CheckpointOptions two_files;
//   two_files.num_shards = 2;
//   TF_ASSIGN_OR_RETURN(auto writer,
//                       tf::CheckpointWriter::Create("model", two_files));
//   TF_RETURN_IF_ERROR(writer.Add("bias", bias));
//   TF_ASSIGN_OR_RETURN(auto halves, SplitIntoShards(table, {2, 1}));
//   for (int i = 0; i < 2; ++i) {
//     const auto& [slice, values] = halves[i];
//     TF_RETURN_IF_ERROR(
//         writer.AddSlice("table", table.shape(), slice, values, /*shard=*/i));
//   }
//   return writer.Commit();
//
// Values are written as they are added, and no file appears before Commit().
// One thread at a time may use a writer.

#ifndef XLA_TENSORFLOW_CHECKPOINT_WRITER_H_
#define XLA_TENSORFLOW_CHECKPOINT_WRITER_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/literal.h"
#include "xla/tensor_slice.h"

namespace xla::internal {
struct StoredVariable;
}  // namespace xla::internal

namespace xla::tf {

struct CheckpointOptions {
  // The number of data files, up to 99999. All are open until Commit().
  int num_shards = 1;

  // Each tensor starts at a multiple of this, up to 1 MiB.
  int64_t alignment = 1;
};

class CheckpointWriter {
 public:
  // The files are PREFIX.index and PREFIX.data-00000-of-00001 or the like.
  static absl::StatusOr<CheckpointWriter> Create(
      const std::string& prefix, const CheckpointOptions& options = {});

  CheckpointWriter(CheckpointWriter&&) noexcept;
  CheckpointWriter& operator=(CheckpointWriter&&) noexcept;
  ~CheckpointWriter();

  // A whole variable, into the data file `shard`. Arguments that are refused
  // leave the writer as it was; after a failed write, every call fails.
  absl::Status Add(absl::string_view name, const LiteralBase& values,
                   int shard = 0);

  // One slice of the variable `name`, whose whole shape is `shape`. Its slices
  // need not cover it, but Commit() fails if two overlap.
  absl::Status AddSlice(absl::string_view name, const Shape& shape,
                        const TensorSlice& slice, const LiteralBase& values,
                        int shard = 0);

  // Puts the files in place, and removes the data files of the checkpoint that
  // was there. Writers take turns. One that fails or is killed leaves the old
  // checkpoint or the new one, the latter perhaps with more data files.
  absl::Status Commit();

 private:
  friend struct internal::StoredVariable;
  class Files;

  explicit CheckpointWriter(std::unique_ptr<Files> files);

  std::unique_ptr<Files> files_;
};

}  // namespace xla::tf

#endif  // XLA_TENSORFLOW_CHECKPOINT_WRITER_H_
