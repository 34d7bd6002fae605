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

// `as`, `shape` and `fill` are errors for a file that has no use for them.
struct ReadOptions : InputOptions {
  // A name from FormatNames(). If empty, the first bytes of the file decide,
  // then its name, then the fields of a protobuf message; what is still unknown
  // is tried as indexed text.
  std::string format;

  // The type of elements that the file leaves untyped. If it has none, its
  // integers of the same width are taken for the bits of this type.
  std::optional<PrimitiveType> as;

  // The shape of data that has none. A shape that the file records must
  // agree with it.
  std::optional<Shape> shape;
};

struct WriteOptions {
  // A name from FormatNames(). If empty, the name of the file decides, and
  // standard output gets indexed text.
  std::string format;

  // Deflates the members of an npz file. An error for other formats.
  bool compress = false;

  // Most formats store every array row-major, which changes no value. With
  // this, a layout that would be lost that way is an error.
  bool expect_layouts = false;

  // Hears of what the format cannot keep, such as metadata.
  WarningCallback on_warning;

  // Leaves out, with a warning, the opaque entries that the format cannot hold.
  // Otherwise they are errors.
  bool skip_opaque = false;
};

}  // namespace xla::io

#endif  // XLA_IO_OPTIONS_H_
