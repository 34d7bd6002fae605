// The options of io::Open, io::Load and io::Save:
//
//   io::ReadOptions options;
//   options.fill = "0";
//   TF_ASSIGN_OR_RETURN(Literal sparse, io::Load("bias.txt", options));

#ifndef XLA_IO_OPTIONS_H_
#define XLA_IO_OPTIONS_H_

#include <optional>
#include <string>

#include "xla/input_options.h"  // IWYU pragma: export
#include "xla/shape.h"

namespace xla::io {

struct ReadOptions : InputOptions {
  // A name from FormatNames(). If empty, the first bytes of the file decide,
  // then its name; what is still unknown is tried as indexed text.
  std::string format;

  // The type of elements that the file leaves untyped.
  std::optional<PrimitiveType> as;

  // The shape of data that has none. Formats that record a shape ignore it.
  std::optional<Shape> shape;
};

struct WriteOptions {
  // A name from FormatNames(). If empty, the name of the file decides, and
  // standard output gets indexed text.
  std::string format;

  // Deflates the members of an archive whose format can.
  bool compress = false;

  // Most formats store every array row-major, which changes no value. This
  // asks for a warning if a layout is lost that way.
  bool expect_layouts = false;

  WarningCallback on_warning;
};

}  // namespace xla::io

#endif  // XLA_IO_OPTIONS_H_
