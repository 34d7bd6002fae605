// Shapes from text, under a name short enough to keep a test's input in view:
//
//   EXPECT_EQ(ShapeUtil::ElementsIn(S("f32[2,3]")), 6);

#ifndef TESTS_SUPPORT_SHAPES_H_
#define TESTS_SUPPORT_SHAPES_H_

#include "absl/strings/string_view.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/shape.h"

namespace xla::test {

inline Shape S(absl::string_view text) { return ParseShape(text).value(); }

}  // namespace xla::test

#endif  // TESTS_SUPPORT_SHAPES_H_
