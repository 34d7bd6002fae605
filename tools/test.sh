#!/usr/bin/env bash
# Runs the given Bazel tests, or all, and ends with `N passed, N failed`.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/common.sh
source "$root/tools/common.sh"

need_build_packages
need_packages python3
cd "$root"
[[ " $* " == *//* ]] || set -- "$@" //...

events=$(mktemp)
trap 'rm -f "$events"' EXIT
status=0
bazel test --keep_going --build_tests_only --build_event_json_file="$events" "$@" >&2 || status=$?
python3 tools/count_tests.py "$events" "$status"
