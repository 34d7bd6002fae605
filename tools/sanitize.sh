#!/usr/bin/env bash
# Runs tests under the address and undefined-behaviour sanitizers, or under the
# thread sanitizer. Further arguments are those of test.sh.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/common.sh
source "$root/tools/common.sh"

case ${1:-} in
  address) config=asan targets=//... ;;
  thread) config=tsan targets=//tests/threads:all ;;
  *) die "usage: ./run sanitize address|thread [TARGET...]" ;;
esac
shift
[[ " $* " == *//* ]] || set -- "$@" "$targets"

need_sanitizer_packages
exec "$root/tools/test.sh" --config="$config" "$@"
