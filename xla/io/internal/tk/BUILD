load("@rules_cc//cc:defs.bzl", "cc_library")
load("//xla:build_defs.bzl", "xlit_tests")

genrule(
    name = "tensor_header",
    srcs = ["tensor.fbs"],
    outs = ["tensor_generated.h"],
    cmd = "$(location @com_github_google_flatbuffers//:flatc) --cpp -o $(RULEDIR) $<",
    tools = ["@com_github_google_flatbuffers//:flatc"],
)

# The FlatBuffers tables of TensorKit.
cc_library(
    name = "tk",
    srcs = [
        "tensor_generated.h",
        "tk.cc",
        "tk_writer.cc",
        "tk_writer.h",
    ],
    hdrs = ["tk.h"],
    visibility = ["//xla/io:__pkg__"],
    deps = [
        "//xla/io:archive",
        "@com_github_google_flatbuffers//:runtime_cc",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = ["//tests/support:formats"],
)

exports_files(
    ["tensor.fbs"],
    visibility = ["//tests/docs:__pkg__"],
)
