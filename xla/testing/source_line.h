// The line of a test that calls a fixture, so that a failure points there. As a
// default argument it is filled in by the compiler.

#ifndef XLA_TESTING_SOURCE_LINE_H_
#define XLA_TESTING_SOURCE_LINE_H_

namespace xla::internal {

struct SourceLine {
  static constexpr SourceLine Here(const char* file = __builtin_FILE(),
                                   int line = __builtin_LINE()) {
    return {file, line};
  }

  const char* file;
  int line;
};

}  // namespace xla::internal

#endif  // XLA_TESTING_SOURCE_LINE_H_
