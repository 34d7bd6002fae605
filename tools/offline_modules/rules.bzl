"""Plain versions of the rules that Bazel 9 takes from rules_cc, rules_shell and protobuf.

No package of Debian or conda-forge holds those rules, so these stand in where there is no registry
to ask. They call g++, and have only the attributes that xlit uses.
"""

CcInfo = provider(
    "What depending on a C++ library brings.",
    fields = ["compilation_context", "flags", "archives", "linkopts"],
)
ProtoInfo = provider("A .proto file and all that it imports.", fields = ["source", "files"])

def _root(file):
    """The folder that the includes of a file's repository start from."""
    return "/".join([part for part in [file.root.path, file.owner.workspace_root] if part]) or "."

def _runfiles(ctx):
    others = ctx.attr.data + getattr(ctx.attr, "deps", [])
    return ctx.runfiles(ctx.files.data).merge_all([other[DefaultInfo].default_runfiles for other in others])

def _library(ctx, name, files, deps, flags = [], copts = [], linkopts = []):
    """Compiles those of `files` that are sources, and returns a CcInfo."""
    sources = [file for file in files if file.extension == "cc"]
    headers = depset(
        [file for file in files if file not in sources],
        transitive = [dep.compilation_context.headers for dep in deps],
    )
    flags = depset(flags + ["-iquote" + _root(file) for file in files], transitive = [dep.flags for dep in deps])
    options = ["-O2", "-DNDEBUG"] if ctx.var["COMPILATION_MODE"] == "opt" else []
    options += ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + flags.to_list() + copts
    objects = [ctx.actions.declare_file("_objs/{}/{}.o".format(name, source.basename)) for source in sources]
    for source, object in zip(sources, objects):
        arguments = ["g++", "-fPIC", "-c", source.path, "-o", object.path] + options
        _run(ctx, "Compiling " + source.short_path, arguments, depset([source], transitive = [headers]), [object])
    archives = []
    if objects:
        archives = [ctx.actions.declare_file("lib{}.a".format(name))]
        arguments = ["ar", "rcsD"] + [file.path for file in archives + objects]
        _run(ctx, "Archiving " + name, arguments, objects, archives)
    return CcInfo(
        compilation_context = struct(headers = headers),
        flags = flags,
        archives = depset(archives, transitive = [dep.archives for dep in deps], order = "topological"),
        linkopts = depset(linkopts, transitive = [dep.linkopts for dep in deps], order = "topological"),
    )

def _run(ctx, message, arguments, inputs, outputs):
    ctx.actions.run(
        executable = arguments[0],
        arguments = arguments[1:],
        inputs = inputs,
        outputs = outputs,
        progress_message = message,
        use_default_shell_env = True,
    )

def _compile(ctx):
    folder = "/".join([".", ctx.label.workspace_root, ctx.label.package])
    return _library(
        ctx,
        ctx.label.name,
        ctx.files.srcs + ctx.files.hdrs + ctx.files.textual_hdrs,
        [dep[CcInfo] for dep in ctx.attr.deps],
        flags = ["-D" + name for name in ctx.attr.defines] +
                ["-isystem{}/{}".format(folder, name) for name in ctx.attr.includes],
        copts = ctx.attr.copts + ["-D" + name for name in ctx.attr.local_defines],
        linkopts = ctx.attr.linkopts,
    )

def _cc_library(ctx):
    info = _compile(ctx)
    return [info, DefaultInfo(files = info.archives, runfiles = _runfiles(ctx))]

def _cc_binary(ctx):
    info = _compile(ctx)
    program = ctx.actions.declare_file(ctx.label.name)
    archives = [file.path for file in info.archives.to_list()]
    own = ["-Wl,--whole-archive", archives[0], "-Wl,--no-whole-archive"]
    arguments = ["g++", "-o", program.path] + own + archives[1:] + ["-Wl,--start-group"] + info.linkopts.to_list()
    _run(ctx, "Linking " + program.short_path, arguments + ["-Wl,--end-group"], info.archives, [program])
    return [DefaultInfo(executable = program, runfiles = _runfiles(ctx))] + (
        [RunEnvironmentInfo(ctx.attr.env)] if ctx.attr.env else []
    )

_FILES = attr.label_list(allow_files = True)
_CC = {name: _FILES for name in ["data", "hdrs", "srcs", "textual_hdrs"]} | {
    name: attr.string_list()
    for name in ["copts", "defines", "includes", "linkopts", "local_defines"]
} | {"deps": attr.label_list(providers = [CcInfo]), "env": attr.string_dict(), "linkshared": attr.bool()}

cc_library = rule(_cc_library, attrs = _CC, fragments = ["cpp"])
cc_binary = rule(_cc_binary, attrs = _CC, fragments = ["cpp"], executable = True)
cc_test = rule(_cc_binary, attrs = _CC, fragments = ["cpp"], test = True)

def _script(ctx):
    program = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = program, target_file = ctx.files.srcs[0], is_executable = True)
    return DefaultInfo(executable = program, runfiles = _runfiles(ctx))

sh_binary = rule(_script, attrs = {"data": _FILES, "srcs": _FILES}, executable = True)
sh_test = rule(_script, attrs = {"data": _FILES, "srcs": _FILES}, test = True)

def _proto_library(ctx):
    imports = [dep[ProtoInfo].files for dep in ctx.attr.deps]
    return ProtoInfo(source = ctx.files.srcs[0], files = depset(ctx.files.srcs, transitive = imports))

proto_library = rule(_proto_library, attrs = {"deps": attr.label_list(providers = [ProtoInfo]), "srcs": _FILES})

def _generate(target, ctx):
    proto = target[ProtoInfo]
    stem = proto.source.basename.removesuffix(".proto")
    files = [ctx.actions.declare_file(stem + ending, sibling = proto.source) for ending in [".pb.cc", ".pb.h"]]
    arguments = ["protoc", "--cpp_out=" + _root(files[0]), proto.source.path]

    # The main repository holds the others, so it goes last.
    arguments += sorted(["-I" + _root(file) for file in proto.files.to_list()], reverse = True)
    _run(ctx, "Generating " + stem, arguments, proto.files, files)
    deps = [dep[CcInfo] for dep in ctx.rule.attr.deps + [ctx.attr._runtime]]
    return [_library(ctx, target.label.name, files, deps)]

_to_cc = aspect(
    _generate,
    attr_aspects = ["deps"],
    attrs = {"_runtime": attr.label(default = "@protobuf")},
    fragments = ["cpp"],
)

cc_proto_library = rule(
    lambda ctx: ctx.attr.deps[0][CcInfo],
    attrs = {"deps": attr.label_list(aspects = [_to_cc])},
)
