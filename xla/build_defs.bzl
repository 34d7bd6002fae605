"""Macros for the project's own libraries, tests and protos."""

load("@protobuf//bazel:cc_proto_library.bzl", "cc_proto_library")
load("@protobuf//bazel:proto_library.bzl", "proto_library")
load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

# The few Abseil libraries that nearly every target uses.
ABSEIL = [
    "@com_google_absl//absl/algorithm:container",
    "@com_google_absl//absl/base",
    "@com_google_absl//absl/base:core_headers",
    "@com_google_absl//absl/base:log_severity",
    "@com_google_absl//absl/cleanup",
    "@com_google_absl//absl/container:inlined_vector",
    "@com_google_absl//absl/functional:function_ref",
    "@com_google_absl//absl/hash",
    "@com_google_absl//absl/log",
    "@com_google_absl//absl/log:check",
    "@com_google_absl//absl/numeric:bits",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
    "@com_google_absl//absl/strings:str_format",
    "@com_google_absl//absl/types:span",
]

# A fused multiply and add would make results depend on the processor.
UNFUSED = ["-ffp-contract=off"]

# The options for each kind of source. Each kind has a precompiled header.
COPTS = {
    # What //xla:literal is made of. The other kinds start from xla/literal.h.
    "core": UNFUSED,
    "library": UNFUSED,
    # Unoptimised for a quick build, and with debug checks on.
    "test": UNFUSED + ["-O0", "-U_FORTIFY_SOURCE", "-UNDEBUG"],
    # Lets the compiler vectorise plain loops without changing a result.
    "vectorised": UNFUSED + ["-O3", "-fno-trapping-math"],
}

def _if_precompiling(values):
    return select({"//third_party:precompiling": values, "//conditions:default": []})

def compiled_as(kind, rule, deps, **attributes):
    """Calls `rule` for sources that include Abseil and protobuf, and are of a `kind` in COPTS."""

    # With -fpch-deps, Bazel compiles again when a header within changes.
    include = ["-fpch-deps", "-include", "third_party/precompiled/{}.h".format(kind)]

    # Below 1 GiB, GCC need not search what it has loaded for garbage.
    heap = ["--param=ggc-min-heapsize=1048576"]
    rule(
        copts = COPTS[kind] + _if_precompiling(include + heap),
        deps = deps + _if_precompiling(["//third_party/precompiled:" + kind]),
        **attributes
    )

def sources_in(folder):
    """The C++ sources in a folder of this package, without its tests."""
    return native.glob([folder + "/*.cc"], exclude = [folder + "/*_test.cc"])

def xlit_library(name, kind = "library", **attributes):
    """A cc_library of the layers from shapes on."""
    compiled_as(kind, cc_library, name = name, **attributes)

def xlit_test(name, deps = [], srcs = None, size = "medium", **attributes):
    """A GoogleTest of NAME.cc."""
    compiled_as(
        "test",
        cc_test,
        name = name,
        size = size,
        srcs = srcs or [name + ".cc"],
        deps = depset(deps + [
            "//tests/support",
            "@com_google_googletest//:gtest_main",
        ]).to_list(),
        **attributes
    )

# buildifier: disable=unnamed-macro
def xlit_tests(sources, **attributes):
    """One xlit_test for each of `sources`."""
    for source in sources:
        xlit_test(name = source[:-len(".cc")], **attributes)

def xlit_formats(name, deps, test_deps):
    """A folder of file formats: a library for //xla/io to list, and its tests.

    Args:
      name: the library, which has all sources of the folder.
      deps: what it needs.
      test_deps: what the tests need.
    """
    xlit_library(
        name = name,
        srcs = native.glob(["*.cc"], exclude = ["*_test.cc"]),
        hdrs = native.glob(["*.h"]),
        visibility = ["//tests:__subpackages__", "//xla/io:__subpackages__"],
        deps = deps,
    )
    xlit_tests(native.glob(["*_test.cc"]), deps = test_deps)

# buildifier: disable=unnamed-macro
def aliases(actual, names):
    """Gives the target `actual` each of the `names` too."""
    for name in names:
        native.alias(name = name, actual = actual)

def xlit_proto(name, src, deps = []):
    """A proto_library of `src`, and its C++ library NAME_cc."""
    proto_library(name = name, srcs = [src], deps = deps)
    cc_proto_library(name = name + "_cc", deps = [name])
