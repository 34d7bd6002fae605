load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "ABSEIL", "xlit_test", "xlit_tests")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla:__subpackages__",
])

cc_library(
    name = "base",
    srcs = [
        "buffer.cc",
        "logging.cc",
        "message.cc",
        "ordered_output.cc",
        "parallel.cc",
        "platform_linux.cc",
        "platform_posix.cc",
        "remedy.cc",
        "status_macros.cc",
    ],
    hdrs = [
        "buffer.h",
        "checked_math.h",
        "logging.h",
        "message.h",
        "ordered_output.h",
        "parallel.h",
        "platform.h",
        "remedy.h",
        "significant.h",
        "status_macros.h",
    ],
    linkopts = ["-pthread"],
    deps = ABSEIL + ["@com_google_absl//absl/strings:cord"],
)

cc_library(
    name = "files",
    srcs = [
        "descriptor.cc",
        "file_lock.cc",
        "file_path.cc",
        "input_file.cc",
        "output_file.cc",
        "text_encoding.cc",
        "text_table.cc",
    ],
    hdrs = [
        "descriptor.h",
        "file_lock.h",
        "file_path.h",
        "input_file.h",
        "output_file.h",
        "text_encoding.h",
        "text_table.h",
    ],
    deps = [":base"],
)

cc_library(
    name = "gzip",
    srcs = ["gzip.cc"],
    hdrs = ["gzip.h"],
    deps = [
        ":files",
        "@zlib",
    ],
)

cc_library(
    name = "utf8",
    srcs = ["utf8.cc"],
    hdrs = ["utf8.h"],
    deps = ABSEIL + ["@com_googlesource_code_re2//:re2"],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":gzip",
        ":utf8",
    ],
)

# The same tests of files, with these definitions in place of those for Linux.
xlit_test(
    name = "posix_test",
    srcs = [
        "files_test.cc",
        "platform_posix.cc",
    ],
    local_defines = ["XLIT_POSIX_ONLY"],
    deps = [":gzip"],
)
