# What formats are packed in. None of it knows of arrays.

load("//xla:build_defs.bzl", "xlit_library")

package(default_visibility = [
    "//tests:__subpackages__",
    "//xla/io:__subpackages__",
])

xlit_library(
    name = "zip",
    srcs = [
        "inflater.cc",
        "zip_reader.cc",
        "zip_writer.cc",
    ],
    hdrs = [
        "inflater.h",
        "zip_reader.h",
        "zip_writer.h",
    ],
    deps = [
        "//xla/base:files",
        "//xla/base:utf8",
        "@isa_l",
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
