load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

genrule(
    name = "page",
    srcs = [
        "internal/render/page.css",
        "internal/render/page.html",
        "internal/render/page.js",
    ],
    outs = ["internal/render/page.cc"],
    cmd = """
      embed() { printf 'const char %s[] = R"page(' $$1; cat $$2; echo ')page";'; }
      {
        echo '#include "xla/diff/internal/render/page.h"'
        echo 'namespace xla::internal::diffing {'
        embed kPageCss $(location internal/render/page.css)
        embed kPageHtml $(location internal/render/page.html)
        embed kPageJs $(location internal/render/page.js)
        echo '}'
      } >$@""",
)

xlit_library(
    name = "diff",
    srcs = glob(
        [
            "*.cc",
            "internal/**/*.cc",
        ],
        exclude = ["**/*_test.cc"],
    ) + [":page"],
    hdrs = glob([
        "*.h",
        "internal/**/*.h",
    ]),
    kind = "vectorised",
    visibility = ["//visibility:public"],
    deps = [
        "//xla:literal",
        "//xla/io:archive",
        "//xla/kernels:inner_loops",
        "@com_google_absl//absl/numeric:int128",
        "@com_googlesource_code_re2//:re2",
        "@nlohmann_json//:json",
    ],
)

xlit_tests(
    glob(["**/*_test.cc"]),
    deps = [
        ":diff",
        "//xla/hlo/parser:hlo_parser",
        "//xla/kernels:test_support",
        "//xla/testing:random",
        "@nlohmann_json//:json",
    ],
)
