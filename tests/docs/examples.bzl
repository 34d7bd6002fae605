"""A rule that turns the C++ examples of pages and public headers into a source file."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//tools/install:public.bzl", "is_internal")

def _examples_source(ctx):
    merged = depset(transitive = [library[CcInfo].compilation_context.headers for library in ctx.attr.libraries])
    headers = [
        header
        for header in merged.to_list()
        if header.is_source and not header.owner.workspace_name and not is_internal(header)
    ]
    ctx.actions.run_shell(
        command = 'python3 -B tests/docs/generate.py "$@"',
        arguments = [file.path for file in [ctx.outputs.out] + ctx.files.pages + headers],
        inputs = ctx.files.pages + headers + ctx.files._generator,
        outputs = [ctx.outputs.out],
        mnemonic = "Examples",
        use_default_shell_env = True,
    )

examples_source = rule(
    implementation = _examples_source,
    attrs = {
        "libraries": attr.label_list(providers = [CcInfo]),
        "out": attr.output(),
        "pages": attr.label_list(allow_files = [".md"]),
        "_generator": attr.label(default = "//tests/docs:generator"),
    },
)
