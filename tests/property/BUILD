load("//xla:build_defs.bzl", "xlit_test")

xlit_test(
    name = "property_test",
    env = {"RC_PARAMS": "seed=1 max_success=200"},
    deps = [
        "//xla:tensor_slice",
        "//xla/io",
        "//xla/kernels:inner_loops",
        "@rapidcheck",
    ],
)
