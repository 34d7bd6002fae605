"""A rule that lays out the command, headers and libraries as an install prefix."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//third_party:repositories.bzl", "LIBRARIES")
load(":public.bzl", "is_internal")

def _merged(targets):
    return cc_common.merge_cc_infos(cc_infos = [target[CcInfo] for target in targets])

def _objects(info):
    """The object files of this project's targets."""
    return [
        object
        for input in info.linking_context.linker_inputs.to_list()
        if not input.owner.workspace_name
        for library in input.libraries
        for object in library.pic_objects or library.objects
    ]

def _needs(info):
    """The pkg-config packages and -l flags of the machine's libraries."""
    needs = {}
    for input in info.linking_context.linker_inputs.to_list():
        owner = input.owner
        library = LIBRARIES.get(owner.workspace_name, {})
        targets = library.get("targets", {})
        for need in targets.get(owner.package + ":" + owner.name, []):
            if input.user_link_flags or need not in library.get("optional", []):
                needs[need] = True
    return sorted(needs)

def _archive(ctx, name, objects):
    archive = ctx.actions.declare_file("{}_archives/{}".format(ctx.label.name, name))
    ctx.actions.run_shell(
        # q appends, so that objects of the same name in two folders both stay.
        command = 'ar qcsD "$@"',
        arguments = [file.path for file in [archive] + objects],
        inputs = objects,
        outputs = [archive],
        mnemonic = "Archive",
        use_default_shell_env = True,
    )
    return archive

def _in_folders(action, files):
    """A step for each of a dict from file to folder."""
    return [(action, file, folder + "/" + file.basename) for file, folder in files.items()]

def _by_file(targets):
    return {file: folder for target, folder in targets.items() for file in target.files.to_list()}

def _header_steps(info):
    """An internal header is installed only where a public one includes it."""
    return [
        ("offer" if is_internal(header) else "include", header, header.short_path)
        for header in info.compilation_context.headers.to_list()
        if not header.owner.workspace_name and not header.owner.package.startswith("third_party")
    ]

def _install_tree(ctx):
    main = _merged(ctx.attr.libraries)
    everything = _merged(ctx.attr.libraries + ctx.attr.testing_libraries)
    main_objects = _objects(main)
    testing_objects = [object for object in _objects(everything) if object not in main_objects]

    files = _by_file(ctx.attr.plain_files)
    files[ctx.executable.command] = "bin"
    files[_archive(ctx, "libxlit.a", main_objects)] = "lib"
    files[_archive(ctx, "libxlit-testing.a", testing_objects)] = "lib"
    steps = _in_folders("copy", files) + _header_steps(everything)
    steps += _in_folders("expand", _by_file(ctx.attr.templates))

    manifest = ctx.actions.declare_file(ctx.label.name + ".manifest")
    ctx.actions.write(manifest, "".join(["{} {} {}\n".format(action, file.path, to) for action, file, to in steps]))
    needs = _needs(main)
    tree = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.file._assemble,
        arguments = [
            manifest.path,
            tree.path,
            " ".join([need for need in needs if not need.startswith("-l")]),
            " ".join([need for need in needs if need.startswith("-l")]),
        ],
        inputs = [manifest] + [file for _, file, _ in steps],
        outputs = [tree],
        mnemonic = "InstallTree",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([tree]))

install_tree = rule(
    implementation = _install_tree,
    doc = "A folder with bin/, include/, lib/ and share/.",
    attrs = {
        "command": attr.label(executable = True, cfg = "target", doc = "Goes to bin/."),
        "libraries": attr.label_list(providers = [CcInfo], doc = "Go to libxlit.a, with their deps."),
        "plain_files": attr.label_keyed_string_dict(allow_files = True, doc = "From a file to its folder."),
        "templates": attr.label_keyed_string_dict(
            allow_files = [".in"],
            doc = "From a file with @VERSION@, @REQUIRES@ or @LIBS@ to its folder.",
        ),
        "testing_libraries": attr.label_list(providers = [CcInfo], doc = "Go to libxlit-testing.a."),
        "_assemble": attr.label(default = ":assemble.sh", allow_single_file = True),
    },
)
