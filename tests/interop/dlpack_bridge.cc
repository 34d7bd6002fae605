// Lets dlpack_check.py call the library.

#include <string>

#include "xla/dlpack/dlpack.h"
#include "xla/hlo/parser/literal_parser.h"

extern "C" DLManagedTensor* ExportText(const char* text) {
  return xla::ToDLPack(xla::ParseLiteral(text).value()).value();
}

// The text is valid until the next call.
extern "C" const char* ImportAsText(DLManagedTensor* tensor,
                                    const void** elements) {
  static auto& text = *new std::string;
  const auto array = xla::FromDLPack(tensor).value();
  *elements = array->untyped_data();
  text = array->ToStringWithLayoutOneline();
  return text.c_str();
}
