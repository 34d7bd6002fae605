load("//xla:build_defs.bzl", "xlit_library", "xlit_tests")

package(default_visibility = ["//visibility:public"])

# Arrays and shapes as text.
xlit_library(
    name = "print",
    srcs = [
        "grid.cc",
        "internal/numpy_elements.cc",
        "internal/numpy_elements.h",
        "numpy_style.cc",
        "preview.cc",
        "shape_report.cc",
    ],
    hdrs = [
        "grid.h",
        "numpy_style.h",
        "preview.h",
        "shape_report.h",
    ],
    deps = [
        "//xla:tensor_slice",
        "//xla:text_literal",
    ],
)

# Arrays as pictures.
xlit_library(
    name = "plot",
    srcs = [
        "heat_map.cc",
        "histogram.cc",
        "internal/canvas.cc",
        "internal/canvas.h",
        "internal/chart.cc",
        "internal/chart.h",
        "internal/font.cc",
        "internal/font.h",
    ],
    hdrs = ["plot.h"],
    deps = [
        "//xla:literal",
        "//xla/io/internal/containers:png",
        "//xla/view",
    ],
)

xlit_tests(
    glob(["*_test.cc"]),
    deps = [
        ":plot",
        ":print",
        "//xla/io/internal/containers:png",
    ],
)
