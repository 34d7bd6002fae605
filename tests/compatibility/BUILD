# A folder for each version, with one array in every format that it could write.
# Each file is named for its format.
filegroup(
    name = "compatibility",
    testonly = True,
    srcs = glob(["*/*"]),
    visibility = ["//tests/command:__pkg__"],
)
