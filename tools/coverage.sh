#!/usr/bin/env bash
# Runs all tests, and prints how many lines of each reader they reach. Given
# source files, it prints the lines of those that no test reaches instead.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/common.sh
source "$root/tools/common.sh"
cd "$root"

# All code that takes the bytes of a file apart. Folders count whole.
readers=(
  xla/base/{gzip,input_file,text_encoding,utf8}.cc
  xla/hlo/parser
  xla/shape/shape_{parser,scanner}.*
  xla/text
  xla/io
  xla/literal/{literal_proto,literal_serialize,packed_literal_reader}.cc
  xla/numeric/{float_parsing,integer_text,number_text,numeral}.cc
  xla/{shape/shape_proto,slice/tensor_slice}.cc
  xla/tensorflow
)

counts=$cache/xlit-tools/coverage
rm -rf "$counts"
mkdir -p "$counts"
tools/sanitize.sh address --nocache_test_results --sandbox_writable_path="$counts" \
  --test_env=LLVM_PROFILE_FILE="$counts/%m.profraw" >&2
llvm-profdata merge -sparse -o "$counts/all.profdata" "$counts"/*.profraw

# The command holds nearly every reader, and the tests hold the rest.
report=(bazel-bin/xla/tools/xlit -instr-profile="$counts/all.profdata"
  "-path-equivalence=/proc/self/cwd,$root")
while read -r program; do
  report+=(-object "$program")
done < <(find bazel-bin/xla/ -name '*.runfiles' -prune -o -type f -name '*_test' -print)

if [[ $# -gt 0 ]]; then
  llvm-cov show "${report[@]}" "$@" | grep -E '^[^ ].*:$|^ +[0-9]+\| +0\|' || true
else
  llvm-cov report "${report[@]}" "${readers[@]}" |
    awk '$10 ~ /%$/ { printf "%-60s %5d of %5d lines %8s\n", $1, $8 - $9, $8, $10 }'
fi
