#include <string>

#include "xla/io/listing.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class InfoCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"FILE", &file_, "The file to list"},
        {"--stats", &options_.statistics,
         "Add the range, the mean and the counts of NaN and inf"},
        {"--json", &options_.json, "Print a JSON list"},
    };
    input_.Declare(arguments);
  }

  absl::StatusOr<int> Run() override {
    TF_ASSIGN_OR_RETURN(const io::Archive archive, input_.Open(file_));
    const io::Listing listing = [&] {
      const Progress progress("measuring " + file_);
      return io::ListEntries(archive, options_);
    }();
    TF_RETURN_IF_ERROR(PrintOutput(listing.text));
    TF_RETURN_IF_ERROR(listing.status);
    if (archive.entries.size() == 1) {
      TF_RETURN_IF_ERROR(archive.entries[0].shape().status());
    }
    return kExitSuccess;
  }

 private:
  std::string file_;
  io::ListingOptions options_;
  InputFlags input_;
};

}  // namespace

const CommandSpec kInfoCommand = {"info",
                                  "List the name, shape and size of each entry",
                                  R"(  xlit info model.safetensors
  xlit info activations.npz --stats
  xlit info dump.raw --shape 'bf16[8,128]' --json)",
                                  MakeCommand<InfoCommand>};

}  // namespace xla::internal
