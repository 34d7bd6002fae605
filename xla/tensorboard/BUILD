load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

xlit_library(
    name = "tensorboard",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["**/*_test.cc"],
    ),
    hdrs = glob(["**/*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//xla/io:archive",
        "//xla/io/internal/tensorflow:message_file",
        "//xla/tensorflow:events",
        "@nlohmann_json//:json",
    ],
)

xlit_tests(
    glob(["**/*_test.cc"]),
    deps = [":tensorboard"],
)
