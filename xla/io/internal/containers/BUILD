# What formats are packed in. None of it knows of arrays.

load("//xla:build_defs.bzl", "xlit_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla/io:__subpackages__",
])

xlit_library(
    name = "zip",
    srcs = [
        "zip_reader.cc",
        "zip_writer.cc",
    ],
    hdrs = [
        "zip_reader.h",
        "zip_writer.h",
    ],
    deps = [
        "//xla/base:gzip",
        "//xla/base:utf8",
        "//xla/kernels:crc",
        "@libzip",
    ],
)

xlit_library(
    name = "json",
    srcs = ["json.cc"],
    hdrs = ["json.h"],
    deps = [
        "//xla/base:files",
        "@nlohmann_json//:json",
    ],
)

xlit_library(
    name = "png",
    srcs = ["png.cc"],
    hdrs = ["png.h"],
    visibility = [
        "//xla/print:__pkg__",
        "//xla/tensorboard:__pkg__",
    ],
    deps = [
        "//xla/base",
        "@libpng",
    ],
)

xlit_library(
    name = "protos",
    srcs = [
        "message_kind.cc",
        "proto_text.cc",
        "proto_wire.cc",
    ],
    hdrs = [
        "message_kind.h",
        "proto_text.h",
        "proto_wire.h",
    ],
    deps = [
        "//xla:xla_data_proto_cc",  # For protobuf's own library.
        "//xla/base:files",
        "@com_googlesource_code_re2//:re2",
    ],
)
