// Loads libzip when the command first opens an archive. At every start it would
// bring OpenSSL with it, and that is a third of the time for a small file.
//
// third_party/static_archives.bzl names the system's library in XLIT_LIBZIP and
// keeps it from being linked, so a function that is missing here is a link
// error. Without that name, libzip is linked as usual.

#ifdef XLIT_LIBZIP

#include <dlfcn.h>
#include <zip.h>

#include <cstdlib>
#include <new>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/tools/command.h"
#include "xla/tools/console.h"

namespace {

void* FindInLibzip(const char* name) {
  static void* const library = dlopen(XLIT_LIBZIP, RTLD_LAZY);
  if (void* function = library == nullptr ? nullptr : dlsym(library, name)) {
    return function;
  }
  const absl::string_view cause = absl::NullSafeStringView(dlerror());
  if (absl::StrContains(cause, "failed to map") ||
      absl::StrContains(cause, "allocate")) {
    std::get_new_handler()();  // Reports the lack of memory, and exits.
  }
  xla::internal::PrintError(absl::StrCat(
      "xlit: cannot load " XLIT_LIBZIP ", which .npz files need: ", cause));
  std::_Exit(xla::internal::kExitError);
}

}  // namespace

#define XLIT_FORWARD(name, parameters, arguments)                 \
  auto name parameters->decltype(name arguments) {                \
    static void* const function = FindInLibzip(#name);            \
    return reinterpret_cast<decltype(&name)>(function) arguments; \
  }

// clang-format off
XLIT_FORWARD(zip_discard, (zip_t* a), (a))
XLIT_FORWARD(zip_error_code_zip, (const zip_error_t* a), (a))
XLIT_FORWARD(zip_error_fini, (zip_error_t* a), (a))
XLIT_FORWARD(zip_error_init, (zip_error_t* a), (a))
XLIT_FORWARD(zip_error_set, (zip_error_t* a, int b, int c), (a, b, c))
XLIT_FORWARD(zip_error_strerror, (zip_error_t* a), (a))
XLIT_FORWARD(zip_error_to_data, (const zip_error_t* a, void* b, zip_uint64_t c), (a, b, c))
XLIT_FORWARD(zip_fclose, (zip_file_t* a), (a))
XLIT_FORWARD(zip_file_get_comment, (zip_t* a, zip_uint64_t b, zip_uint32_t* c, zip_flags_t d), (a, b, c, d))
XLIT_FORWARD(zip_file_get_error, (zip_file_t* a), (a))
XLIT_FORWARD(zip_fopen_index, (zip_t* a, zip_uint64_t b, zip_flags_t c), (a, b, c))
XLIT_FORWARD(zip_fread, (zip_file_t* a, void* b, zip_uint64_t c), (a, b, c))
XLIT_FORWARD(zip_get_archive_comment, (zip_t* a, int* b, zip_flags_t c), (a, b, c))
XLIT_FORWARD(zip_get_error, (zip_t* a), (a))
XLIT_FORWARD(zip_get_num_entries, (zip_t* a, zip_flags_t b), (a, b))
XLIT_FORWARD(zip_open_from_source, (zip_source_t* a, int b, zip_error_t* c), (a, b, c))
XLIT_FORWARD(zip_source_free, (zip_source_t* a), (a))
XLIT_FORWARD(zip_source_function_create, (zip_source_callback a, void* b, zip_error_t* c), (a, b, c))
XLIT_FORWARD(zip_source_seek_compute_offset,
             (zip_uint64_t a, zip_uint64_t b, void* c, zip_uint64_t d, zip_error_t* e), (a, b, c, d, e))
XLIT_FORWARD(zip_stat_index, (zip_t* a, zip_uint64_t b, zip_flags_t c, zip_stat_t* d), (a, b, c, d))
// clang-format on

#endif  // XLIT_LIBZIP
