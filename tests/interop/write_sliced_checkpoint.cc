// Writes the entries of a file as a checkpoint of two aligned data files, each
// variable cut in two along every dimension. The command has no way to ask
// that.
//
//   usage: write_sliced_checkpoint FILE PREFIX

#include <cstdint>
#include <vector>

#include "xla/io/io.h"
#include "xla/tensor_slice_util.h"
#include "xla/tensorflow/checkpoint_writer.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  CHECK_EQ(argc, 3);
  const xla::io::Archive archive = xla::io::Open(argv[1]).value();
  auto writer = xla::tf::CheckpointWriter::Create(
                    argv[2], {.num_shards = 2, .alignment = 64})
                    .value();
  int written = 0;
  for (const xla::io::Entry& entry : archive.entries) {
    const xla::Literal whole = entry.Read().value();
    const std::vector<int64_t> halves(whole.shape().dimensions().size(), 2);
    const auto shards = xla::SplitIntoShards(whole, halves).value();
    for (const xla::Shard& shard : shards) {
      TF_CHECK_OK(writer.AddSlice(entry.name(), whole.shape(), shard.slice,
                                  shard.values, written++ % 2));
    }
  }
  TF_CHECK_OK(writer.Commit());
}
