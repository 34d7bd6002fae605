#!/usr/bin/env bash
# Runs each linter on the given files, or on all that git knows.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/common.sh
source "$root/tools/common.sh"

need_build_packages
need_packages clang-format clang-tidy shellcheck mypy git
cd "$root"
mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "$@")
for path in "$@"; do
  [[ -n $(git ls-files --cached --others --exclude-standard -- "$path") ]] || die "No file of the checkout is named $path."
done
failed=()

# lint PATTERN COMMAND... runs the command on the files that match.
lint() {
  local pattern=$1 file matching=()
  shift
  for file in "${files[@]}"; do
    [[ -f $file && $file =~ $pattern ]] && matching+=("$file")
  done
  [[ ${#matching[@]} -eq 0 ]] || "$@" "${matching[@]}" || failed+=("$(basename "$1")")
}

lint '\.(h|cc|cpp|proto)$' clang-format --dry-run --Werror
lint '^(xla|tsl)/.*\.(h|cc)$' tools/check_layers.py
lint '(\.sh|(^|/)(run|bazel))$' shellcheck --external-sources
lint '^tools/.*\.py$' mypy --strict --cache-dir="$cache/xlit-tools/mypy"

# Debian has neither of these two.
if command -v micromamba >/dev/null || [[ -n ${CONDA_FORGE_URL:-} || -n ${CI:-} ]]; then
  linters=$(conda_prefix xlit-tools/linters buildifier ruff)
  lint '(\.bzl|\.bazel|(^|/)(BUILD|WORKSPACE))$' "$linters/bin/buildifier" -mode=check -lint=warn
  lint '\.py$' "$linters/bin/ruff" check --quiet --no-cache
  lint '\.py$' "$linters/bin/ruff" format --quiet --no-cache --diff
else
  echo "Not run: buildifier and ruff, which need micromamba." >&2
fi

lint '\.cc$' tools/clang_tidy.sh

[[ ${#failed[@]} -eq 0 ]] || { echo "Lint failed: ${failed[*]}" >&2 && exit 1; }
echo "Lint passed." >&2
