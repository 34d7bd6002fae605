#!/usr/bin/env bash
# Runs clang-tidy on the given sources. One that passed is skipped until it, a
# project header that it includes, or the configuration changes.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/common.sh
source "$root/tools/common.sh"
cd "$root"

flags=(-std=c++17 -I. -isystem bazel-bin -DHWY_COMPILE_ONLY_STATIC)
passed=$cache/xlit-tools/clang-tidy

if [[ $1 != --one ]]; then
  mapfile -t generated < <(bazel query --noshow_progress 'kind("genrule|cc_proto_library", //xla/...)' 2>/dev/null)
  build_quietly "${generated[@]}"
  mkdir -p "$passed"
  printf '%s\0' "$@" | xargs -0 -n1 -P"$(nproc)" "$0" --one
  exit
fi

mapfile -t inputs < <(g++ -MM -MG "${flags[@]}" "$2" | tr -s ' \\\n' '\n' | tail -n +2)
key=$({ clang-tidy --version | grep version && cat .clang-tidy "$0" "${inputs[@]}" 2>&1; } | sha256sum || true)
stamp=$passed/${key%% *}
[[ ! -e $stamp ]] || exit 0
# Templates that nothing instantiates, most of them in system headers, are skipped.
if ! report=$(clang-tidy --quiet "$2" -- "${flags[@]}" -fdelayed-template-parsing 2>&1); then
  grep -v ' generated\.$' <<<"$report" >&2
  exit 1
fi
touch "$stamp"
