load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

package(default_visibility = ["//visibility:public"])

# Entries and archives, and what formats build on.
xlit_library(
    name = "archive",
    srcs = [
        "archive.cc",
        "internal/elements.cc",
        "internal/entry_source.cc",
        "internal/natural_order.cc",
        "internal/origin.cc",
        "internal/proto_file.cc",
        "internal/reading.cc",
        "internal/stored_array.cc",
        "internal/unique_names.cc",
    ],
    hdrs = [
        "archive.h",
        "internal/elements.h",
        "internal/entry_source.h",
        "internal/format.h",
        "internal/natural_order.h",
        "internal/origin.h",
        "internal/proto_file.h",
        "internal/reading.h",
        "internal/stored_array.h",
        "internal/unique_names.h",
        "options.h",
    ],
    deps = [
        "//xla:input_options",
        "//xla:tensor_slice",
        "//xla/base:gzip",
        "@com_googlesource_code_re2//:re2",
    ],
)

# Open, Load and Save, with every format.
xlit_library(
    name = "io",
    srcs = [
        "internal/fit.cc",
        "internal/fit.h",
        "internal/folder.cc",
        "internal/folder.h",
        "internal/foreign_files.cc",
        "internal/foreign_files.h",
        "internal/format_table.cc",
        "internal/identify.cc",
        "internal/identify.h",
        "internal/location.cc",
        "internal/other_files.cc",
        "internal/other_files.h",
        "internal/read_options.cc",
        "internal/read_options.h",
        "internal/tuple_members.cc",
        "internal/tuple_members.h",
        "open.cc",
        "save.cc",
        "transform.cc",
    ],
    hdrs = [
        "internal/format_table.h",
        "internal/location.h",
        "internal/open.h",
        "internal/save.h",
        "io.h",
        "transform.h",
    ],
    deps = [
        ":archive",
        "//xla/io/internal/basic",
        "//xla/io/internal/containers:protos",
        "//xla/io/internal/dumps",
        "//xla/io/internal/mlir",
        "//xla/io/internal/numpy",
        "//xla/io/internal/onnx",
        "//xla/io/internal/safetensors",
        "//xla/io/internal/tables",
        "//xla/io/internal/tk",
        "//xla/io/internal/torch",
        "//xla/tensorboard:formats",
        "//xla/tensorflow:formats",
        "@com_googlesource_code_re2//:re2",
    ],
)

xlit_library(
    name = "listing",
    srcs = ["listing.cc"],
    hdrs = ["listing.h"],
    deps = [
        ":archive",
        "//xla/kernels:statistics",
        "@nlohmann_json//:json",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [":io"],
)
