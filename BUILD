exports_files(["LICENSE"])

filegroup(
    name = "manual",
    srcs = [
        "CHANGELOG.md",
        "README.md",
    ] + glob(["docs/*.md"]),
    visibility = ["//tests:__subpackages__"],
)

# What the manual's examples are checked against.
filegroup(
    name = "quoted",
    srcs = ["run"] + glob([
        "examples/*.txt",
        "tests/consumers/**",
    ]),
    visibility = ["//tests/docs:__pkg__"],
)
