load(":0.1.0/labels.bzl", LABELS_0_1_0 = "LABELS")
load(":0.2.0/labels.bzl", LABELS_0_2_0 = "LABELS")
load(":release.bzl", "release_tests")

# The data files of all releases.
filegroup(
    name = "compatibility",
    testonly = True,
    srcs = glob(
        ["*/*"],
        exclude = [
            "*/*.bzl",
            "*/*_test.*",
        ],
    ),
    visibility = ["//tests:__subpackages__"],
)

release_tests(
    name = "0.1.0",
    labels = LABELS_0_1_0,
)

release_tests(
    name = "0.2.0",
    labels = LABELS_0_2_0,
)
