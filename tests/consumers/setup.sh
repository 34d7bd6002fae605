# Makes the projects that tests/consumers/run builds. Source it after tools/common.sh.
# shellcheck shell=bash disable=SC2154

# Sets `work` to a scratch folder. In it, `source` is a git repository with the
# checkout's files, and `prefix` is where need_installed puts xlit.
make_work_folder() {
  work=$(mktemp -d)
  source=$work/source prefix=$work/prefix
  trap remove_work_folder EXIT
  mkdir "$source"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$source" -x
  git -C "$source" init -q
  git -C "$source" add -A
  git -C "$source" -c user.name=test -c user.email= commit -q -m Snapshot
}

remove_work_folder() {
  local base
  for base in "$work"/output_*; do
    [[ ! -f $base/server/server.pid.txt ]] || kill "$(<"$base/server/server.pid.txt")" 2>/dev/null || true
  done
  chmod -R u+w "$work"
  rm -rf "$work"
}

# Enters a fresh copy of program/. The path and output bases stay the same from
# one way to the next, so that Bazel compiles xlit once.
enter_consumer() {
  mkdir -p "$work/consumer"
  cd "$work/consumer" || exit
  find . -mindepth 1 -delete
  cp -R "$root/tests/consumers/program/." .
  mv BUILD.in BUILD
}

bazel() {
  command bazel --output_base="$work/output_workspace" "$@"
}

# Writes a WORKSPACE. Standard input defines xlit's repository, named $1 or xlit.
write_workspace() {
  cat - >WORKSPACE
  sed "s/@xlit/@${1:-xlit}/" >>WORKSPACE <<END
load("@xlit//third_party:repositories.bzl", "xlit_libraries", "xlit_offline_stand_ins")
xlit_offline_stand_ins()
xlit_libraries()
END
}

# Writes a MODULE.bazel that ends with standard input.
write_module() {
  cat >MODULE.bazel <<END
bazel_dep(name = "rules_cc", version = "0.0.11")
bazel_dep(name = "xlit", version = "0.1.0")
local_path_override(module_name = "xlit", path = "$source")
$(cat)
END
}

# empty_module NAME makes the folder of a module with no files.
empty_module() {
  mkdir -p "$work/$1"
  echo "module(name = '$1')" >"$work/$1/MODULE.bazel"
}

# Runs Bazel 7 with no registry: local stand-ins replace the modules that Bazel
# itself depends on.
bazel_with_modules() {
  local name rule overrides=()
  for name in apple_support buildozer platforms protobuf rules_cc rules_java rules_license rules_proto \
    rules_python zlib; do
    empty_module "$name"
    overrides+=("--override_module=$name=$work/$name")
  done
  unzip -q -o "$(bazel7_prefix)/bin/bazel-real" 'platforms/*' -d "$work" || [[ $? -eq 1 ]]
  echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' \
    >>"$work/platforms/MODULE.bazel"
  mkdir -p "$work/rules_cc/cc" "$work/registry"
  touch "$work/rules_cc/cc/BUILD"
  for rule in cc_binary cc_library cc_test cc_toolchain cc_toolchain_suite; do
    echo "$rule = native.$rule"
  done >"$work/rules_cc/cc/defs.bzl"
  "$root/tools/conda_forge/bazel" --output_base="$work/output_module" "$1" --enable_bzlmod \
    --noenable_workspace --lockfile_mode=off --registry="file://$work/registry" "${overrides[@]}" "${@:2}"
}

# own_library NAME HEADERS PACKAGES LABEL... makes a repository such as a
# consumer might have. It wraps the machine's library and defines NAME().
own_library() {
  local name=$1 headers=$2 packages=$3 folder=$work/$1 label
  shift 3
  rm -rf "$folder"
  empty_module "$name"
  touch "$folder/WORKSPACE"
  mkdir -p "$(dirname "$folder/include/$headers")"
  ln -s "/usr/include/$headers" "$folder/include/$headers"
  echo "void $name(void) {}" >"$folder/marker.c"
  cat >"$folder/BUILD" <<END
package(default_visibility = ["//visibility:public"])
cc_library(
    name = "own",
    srcs = ["marker.c"],
    hdrs = glob(["include/**"]),
    includes = ["include"],
    linkopts = "$(pkg-config --libs "$packages")".strip().split(" "),
)
END
  for label in "$@"; do
    mkdir -p "$folder/${label%:*}"
    echo "alias(name = '${label#*:}', actual = '//:own', visibility = ['//visibility:public'])" \
      >>"$folder/${label%:*}/BUILD"
  done
}

write_own_libraries() {
  local row='^    "\([a-z]*:[a-z_0-9]*\)": "\(.*\)",$' table=$source/third_party/repositories.bzl labels
  mapfile -t labels < <(sed -n "s|$row|absl/\1|p" "$table")
  own_library own_abseil absl "$(sed -n "s|$row|absl_\2|p" "$table" | xargs)" "${labels[@]}"
  own_library own_protobuf google/protobuf protobuf :protobuf
  ln -s /usr/bin/protoc "$work/own_protobuf/protoc"
  echo 'exports_files(["protoc"])' >>"$work/own_protobuf/BUILD"
}

# Installs xlit in one place and moves it, which an installation must survive.
need_installed() {
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
  [[ ! -d $prefix ]] || return 0
  "$root/run" install "$work/first_prefix"
  mv "$work/first_prefix" "$prefix"
}
