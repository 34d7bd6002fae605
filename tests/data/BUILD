filegroup(
    name = "data",
    testonly = True,
    srcs = glob(["*/**"]),
    visibility = ["//:__subpackages__"],
)
