load("//xla:build_defs.bzl", "xlit_formats")

genrule(
    name = "tensor_header",
    srcs = ["tensor.fbs"],
    outs = ["tensor_generated.h"],
    cmd = "$(location @com_github_google_flatbuffers//:flatc) --cpp -o $(RULEDIR) $<",
    tools = ["@com_github_google_flatbuffers//:flatc"],
)

# The FlatBuffers tables of TensorKit.
xlit_formats(
    name = "tk",
    generated = ["tensor_generated.h"],
    test_deps = ["//tests/support:formats"],
    deps = [
        "//xla/io:archive",
        "@com_github_google_flatbuffers//:runtime_cc",
    ],
)

exports_files(
    ["tensor.fbs"],
    visibility = ["//tests/docs:__pkg__"],
)
