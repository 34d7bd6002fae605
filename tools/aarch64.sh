#!/usr/bin/env bash
# Cross-builds the tests of the layers up to the interpreter for AArch64, and runs them
# under QEMU. Further arguments are those of test.sh.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=tools/common.sh
source "$root/tools/common.sh"

need_build_packages
need_packages g++-aarch64-linux-gnu lld qemu-user

# The headers are the machine's. The libraries are unpacked into the cache,
# which leaves the machine's own packages alone.
folder=$cache/xlit-tools/aarch64
libraries=$folder/usr/lib/aarch64-linux-gnu
if [[ ! -e $folder/.complete ]]; then
  echo "Fetching Debian's libraries for AArch64" >&2
  mkdir -p "$folder/lists/partial"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    -o Dir::State::Lists="$folder/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$folder")
  log=$(cd "$folder" && "${apt[@]}" update 2>&1 && "${apt[@]}" download libabsl-dev libabsl20220623 \
    libprotobuf-dev libprotobuf32 libre2-dev libre2-9 zlib1g-dev zlib1g libgtest-dev libgmock-dev 2>&1) || die "$log"
  for package in "$folder"/*.deb; do dpkg-deb -x "$package" "$folder"; done
  cp -P "$folder"/lib/aarch64-linux-gnu/* "$libraries"
  ln -sf libz.so.1 "$libraries/libz.so"
  touch "$folder/.complete"
fi

# The recorded answers in tests/conformance and the sums in random_test and ops_test come from x86.
[[ " $* " == *//* ]] || set -- "$@" //xla:all //xla/kernels:all //xla/numeric:all //xla/hlo/... \
  //xla/ops:ops_test //xla/ops:properties_test //xla/eval:all \
  //xla/testing:random_test //tests/conformance:shape_test //tests/conformance:literal_test
exec "$root/tools/test.sh" --config=aarch64 --linkopt="-L$libraries" \
  --run_under="qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$libraries" "$@"
