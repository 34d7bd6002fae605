load("//xla:build_defs.bzl", "xlit_test")

# localedef exits with 1 to warn that the other categories are missing.
genrule(
    name = "comma_locale",
    srcs = [
        "comma.charmap",
        "comma.locale",
    ],
    outs = ["comma/LC_NUMERIC"],
    cmd = "localedef --quiet --force --charmap=$(location comma.charmap) " +
          "--inputfile=$(location comma.locale) $(RULEDIR)/comma || test $$? = 1",
)

xlit_test(
    name = "property_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = [":comma_locale"],
    env = {"RC_PARAMS": "seed=1 max_success=200"},
    linkopts = ["-Wl,--wrap=pthread_cond_signal"],
    deps = [
        "//xla:tensor_slice",
        "//xla/diff",
        "//xla/io",
        "//xla/io:listing",
        "//xla/kernels:inner_loops",
        "//xla/print",
        "//xla/testing:random",
        "@rapidcheck",
    ],
)
