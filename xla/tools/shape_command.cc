#include <optional>
#include <string>

#include "xla/print/shape_report.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"
#include "xla/tools/flags.h"

namespace xla::internal {
namespace {

class ShapeCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments = {
        {"SHAPE", &shape_, "A shape as XLA prints it"},
        {"--index I,J,...", &index_, "Also say where this element lies"},
    };
  }

  absl::StatusOr<int> Run() override {
    TF_ASSIGN_OR_RETURN(const Shape shape,
                        ParseShapeFlag("xlit shape", shape_));
    std::optional<DimensionVector> index;
    if (index_) {
      TF_ASSIGN_OR_RETURN(index, ParseListFlag("--index", *index_));
    }
    TF_ASSIGN_OR_RETURN(const std::string report, ExplainShape(shape, index));
    TF_RETURN_IF_ERROR(PrintOutput(report));
    return kExitSuccess;
  }

 private:
  std::string shape_;
  std::optional<std::string> index_;
};

}  // namespace

const CommandSpec kShapeCommand = {
    "shape", "Explain a shape: strides, tiles, padding and the order in memory",
    R"(  xlit shape 'f32[2,3]{0,1}'
  xlit shape 'bf16[100,300]{1,0:T(8,128)(2,1)}' --index 9,130)",
    MakeCommand<ShapeCommand>};

}  // namespace xla::internal
