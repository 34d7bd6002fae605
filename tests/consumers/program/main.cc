// A program of another project, which links shapes and literals.

#include <iostream>

#include "xla/literal_util.h"
#include "xla/shape_util.h"

#ifdef WITH_OWN_PROTO
#include "job.pb.h"
#endif

#ifdef WITH_OWN_LIBRARIES
// Only the consumer's own two repositories define these, and the program
// reaches those through xlit alone.
extern "C" void own_abseil();
extern "C" void own_protobuf();
#endif

int main() {
#ifdef WITH_OWN_LIBRARIES
  own_abseil();
  own_protobuf();
#endif
  const xla::Literal literal =
      xla::LiteralUtil::CreateR2<float>({{1, 2, 3}, {4, 5, 6}})
          .Transpose({1, 0});
#ifdef WITH_OWN_PROTO
  Job job;
  *job.mutable_input() = literal.ToProto();
  if (job.input().f32s_size() != 6) return 1;
#endif
  std::cout << xla::ShapeUtil::HumanStringWithLayout(literal.shape()) << " "
            << literal.Get<float>({2, 1}) << "\n";
}
