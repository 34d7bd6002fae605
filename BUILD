exports_files(["LICENSE"])

filegroup(
    name = "manual",
    srcs = ["README.md"] + glob(["docs/*.md"]),
    visibility = ["//tests/command:__pkg__"],
)
