#include "xla/io/internal/torch/torch.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/io/internal/torch/entries.h"
#include "xla/io/internal/torch/storage.h"
#include "xla/io/internal/unique_names.h"

namespace xla::internal {
namespace {

absl::StatusOr<torch::SavedFile> OpenContainer(const Source& source,
                                               const Reading& reading,
                                               torch::Budget& budget) {
  constexpr size_t kTarMagicAt = 257;
  const InputFile& file = source.file;
  if (torch::IsLegacyFile(file)) {
    return torch::OpenLegacyFile(file, reading, budget);
  }
  TF_ASSIGN_OR_RETURN(const std::string front, file.Peek(512));
  if (absl::StartsWith(front, "PK")) {
    return torch::OpenZipFile(source, reading, budget);
  }
  if (front.empty()) return Invalid(file.name(), ": the file is empty");
  absl::string_view cause = "it starts with neither of PyTorch's magic numbers";
  if (absl::StartsWith(front, "\x80")) {
    cause = "it is a plain pickle, as from pickle.dump, or is cut short";
  } else if (absl::StartsWith(absl::ClippedSubstr(front, kTarMagicAt),
                              "ustar")) {
    cause = "it is a tar archive, as only PyTorch 0.1 wrote; save it again";
  }
  return Invalid(file.name(),
                 ": cannot be read as a file of torch.save: ", cause);
}

// The keys "a/b" and "a", "b" give one name, and so do 1 and "1".
void NumberRepeatedNames(std::vector<io::Entry>& entries) {
  std::vector<ScopedName> given;
  given.reserve(entries.size());
  for (const io::Entry& entry : entries) given.push_back({"", entry.name()});
  std::vector<std::string> names = UniqueNames(given);
  for (size_t i = 0; i < names.size(); ++i) {
    entries[i].set_name(std::move(names[i]));
  }
}

absl::StatusOr<io::Archive> Open(const Source& source, Reading& reading) {
  torch::Budget budget(source, reading);
  TF_ASSIGN_OR_RETURN(torch::SavedFile saved,
                      OpenContainer(source, reading, budget));
  io::Archive archive;
  archive.compressed = saved.is_compressed;
  archive.extras = std::move(saved.extras);
  for (const torch::SavedObject& object : saved.objects) {
    TF_RETURN_IF_ERROR(torch::AddEntries(object, reading, budget, archive));
  }
  NumberRepeatedNames(archive.entries);
  NumberRepeatedNames(archive.extras);
  return archive;
}

}  // namespace

const Format kTorchFormat = {
    .name = "torch",
    .patterns = "*.pt *.pth",
    .holds = kManyEntries,
    .sniff =
        [](const InputFile& file) {
          return torch::IsZipFile(file) || torch::IsLegacyFile(file);
        },
    .open = Open,
};

}  // namespace xla::internal
