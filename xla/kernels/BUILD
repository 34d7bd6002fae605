load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//:__subpackages__"])

[
    cc_library(
        name = name,
        hdrs = [
            name + ".h",
            "strided_view.h",
        ],
        deps = [
            "//xla/base",
            "//xla/numeric:element_type",
        ],
    )
    for name in [
        "bit_packing",
        "compare",
        "convert",
        "copy",
        "statistics",
    ]
]
