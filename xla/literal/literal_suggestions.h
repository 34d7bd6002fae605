// Finds the error specs under which a comparison that failed would pass.

#ifndef XLA_LITERAL_LITERAL_SUGGESTIONS_H_
#define XLA_LITERAL_LITERAL_SUGGESTIONS_H_

#include <map>
#include <string>

#include "xla/error_spec.h"
#include "xla/literal/literal_near.h"

namespace xla::internal {

class SpecSuggestions {
 public:
  void Add(const Verdict& mismatch);

  // A line that names a few, from the least abs to the least rel, each rounded
  // up to one digit. Empty if no finite bounds would do.
  std::string ToString(const ErrorSpec& failed) const;

 private:
  // From a rounded absolute error to the greatest relative error that has it.
  std::map<double, double> errors_;
};

}  // namespace xla::internal

#endif  // XLA_LITERAL_LITERAL_SUGGESTIONS_H_
