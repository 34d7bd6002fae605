// Triangle meshes and point clouds for TensorBoard's mesh dashboard:
//
//   tensorboard::MeshOptions parts;
//   parts.faces = faces;
//   parts.colors = colors;
//   TF_ASSIGN_OR_RETURN(tensorboard::Summary summary,
//                       tensorboard::MeshSummary("bunny", vertices, parts));
//
// The message equals that of PyTorch's add_mesh, byte for byte.

#ifndef XLA_TENSORBOARD_MESH_H_
#define XLA_TENSORBOARD_MESH_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "xla/input_options.h"
#include "xla/literal.h"
#include "xla/tensorboard/summary.h"  // IWYU pragma: export

namespace xla::tensorboard {

struct MeshOptions {
  // [B,M,3]: for each triangle, the indices of its three vertices.
  std::optional<LiteralSlice> faces;

  // [B,N,3]: red, green and blue of each vertex, from 0 to 255.
  std::optional<LiteralSlice> colors;

  // A JSON object that sets up the camera, lights and material of three.js.
  std::string config = "{}";

  // PyTorch stores indices and colours as floats; TensorBoard's own writer
  // stores them as s32 and u8. This asks for the second form, which is also
  // used whenever an index is above 2^24, where a float might round it.
  bool integer_form = false;
};

// `vertices` is [B,N,3]: B meshes of N points. For any part, two dimensions
// mean a batch of one, and any real element type will do. A wrong shape is an
// error, as is an index or a colour out of range, and the message names the
// element.
absl::StatusOr<Summary> MeshSummary(absl::string_view tag,
                                    const LiteralBase& vertices,
                                    const MeshOptions& options = {});

// A mesh as TensorBoard serves it, whichever form it was written in.
struct Mesh {
  std::string tag;
  Literal vertices;               // f32[B,N,3]
  std::optional<Literal> faces;   // s32[B,M,3]
  std::optional<Literal> colors;  // u8[B,N,3]
  std::string config;
};

// The meshes among the values of `summary`, checked as MeshSummary checks them.
absl::StatusOr<std::vector<Mesh>> MeshesFromSummary(
    const Summary& summary, const InputOptions& options = {});

}  // namespace xla::tensorboard

#endif  // XLA_TENSORBOARD_MESH_H_
