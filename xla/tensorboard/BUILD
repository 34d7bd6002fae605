load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

xlit_library(
    name = "events",
    srcs = [
        "internal/event_records.cc",
        "internal/summary_value.cc",
    ],
    hdrs = [
        "internal/event_records.h",
        "internal/summary_value.h",
    ],
    deps = [
        "//xla/io/internal/containers:png",
        "//xla/tensorflow:crc32c",
        "//xla/tensorflow:messages",
    ],
)

# Summaries and logs, for //xla/io to list.
xlit_library(
    name = "formats",
    srcs = glob(
        [
            "internal/events_*",
            "internal/summary_entry.*",
            "internal/summary_format.*",
        ],
        exclude = ["**/*_test.cc"],
    ),
    hdrs = ["internal/formats.h"],
    visibility = ["//xla/io:__pkg__"],
    deps = [
        ":events",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

xlit_library(
    name = "tensorboard",
    srcs = glob(
        [
            "*.cc",
            "internal/python_json.*",
            "internal/real_elements.*",
        ],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        ":events",
        "@nlohmann_json//:json",
    ],
)

xlit_tests(
    glob(["**/*_test.cc"]),
    deps = [
        ":tensorboard",
        "//xla/io",
    ],
)
