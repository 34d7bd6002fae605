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

# own_library NAME HEADERS PACKAGES LABEL... makes a repository such as a
# consumer might have. It wraps the machine's library and defines NAME().
own_library() {
  local name=$1 headers=$2 packages=$3 folder=$work/$1 label
  shift 3
  rm -rf "$folder"
  mkdir -p "$folder"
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
  own_library own_abseil absl "$(sed -n "s|$row|absl_\2|p" "$table" | grep -Evx 'absl_(check|log)' | xargs)" "${labels[@]}"
  own_library own_protobuf google/protobuf protobuf :protobuf
  ln -s /usr/bin/protoc "$work/own_protobuf/protoc"
  cat >>"$work/own_protobuf/BUILD" <<'END'
exports_files(["protoc"])
proto_lang_toolchain(name = "cc_toolchain", command_line = "--cpp_out=$(OUT)", runtime = ":own")
END
}

# Installs xlit in one place and moves it, which an installation must survive.
need_installed() {
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
  [[ ! -d $prefix ]] || return 0
  "$root/run" install "$work/first_prefix"
  mv "$work/first_prefix" "$prefix"
}
