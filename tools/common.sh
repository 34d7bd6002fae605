# Functions for the project's scripts. Source it with `root` set to the checkout.
# shellcheck shell=bash disable=SC2154

cache=${XDG_CACHE_HOME:-$HOME/.cache}

die() {
  echo "$*" >&2
  exit 2
}

# Installs those of the given Debian packages that are missing.
need_packages() {
  # Elsewhere the user provides them, and the build names any that it misses.
  command -v dpkg-query >/dev/null || return 0
  local installed package log missing=() as_root=()
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing ${#missing[@]} Debian packages: ${missing[*]:0:3}${missing[3]:+ and others}" >&2
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  log=$({ "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"; } </dev/null 2>&1) || die "$log"
}

need_build_packages() {
  need_packages bazel-bootstrap bazel-rules-java bazel-skylib default-jdk-headless g++ pkgconf \
    libabsl-dev libre2-dev libprotobuf-dev protobuf-compiler libhwy-dev libfast-float-dev \
    nlohmann-json3-dev libcli11-dev libzip-dev zlib1g-dev \
    libpng-dev libdlpack-dev libsnappy-dev \
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
}

need_sanitizer_packages() {
  need_build_packages
  need_packages clang lld llvm libclang-rt-dev python3
}

# Prints the path of micromamba. If the machine has none, one is fetched from
# the conda-forge channel that `CONDA_FORGE_URL` names.
find_micromamba() {
  command -v micromamba && return
  local folder=$cache/xlit-tools/micromamba
  if [[ ! -x $folder/bin/micromamba ]]; then
    [[ -n ${CONDA_FORGE_URL:-} ]] ||
      die "This step needs micromamba. Install it, or set CONDA_FORGE_URL to a conda-forge mirror."
    need_packages curl ca-certificates bzip2
    mkdir -p "$folder"
    curl -fsSL "$CONDA_FORGE_URL/linux-64/micromamba-2.9.0-0.tar.bz2" | tar -xj -C "$folder" bin/micromamba
  fi
  echo "$folder/bin/micromamba"
}

# conda_prefix FOLDER PACKAGE... prints the prefix $cache/FOLDER, after
# installing the packages there from conda-forge on first use.
conda_prefix() {
  local prefix=$cache/$1 micromamba
  shift
  if [[ ! -e $prefix/.complete ]]; then
    echo "Installing from conda-forge: $*" >&2
    micromamba=$(find_micromamba) || exit
    rm -rf "$prefix"
    "$micromamba" create -y -q -p "$prefix" -c conda-forge "$@" >&2 || exit
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# Prints the prefix of the real XLA.
xla_peer() {
  conda_prefix xlit-peers/xla 'libtensorflow_cc=2.19.1=cpu*'
}

# Prints the prefix of the Python programs whose files xlit reads and writes.
python_peers() {
  conda_prefix xlit-peers/python python=3.12 numpy ml_dtypes jax 'jaxlib=*=cpu*' pyarrow \
    safetensors python-flatbuffers tensorboard 'setuptools<81'
}

# Prints the prefix of PyTorch, which has a Python of its own.
torch_peer() {
  conda_prefix xlit-peers/torch python=3.12 'pytorch=*=cpu*' numpy
}

# Prints the prefix of MLIR's tools.
mlir_peer() {
  conda_prefix xlit-peers/mlir mlir
}

# Prints the prefix of ONNX, whose protobuf need not agree with that of the others.
onnx_peer() {
  conda_prefix xlit-peers/onnx python=3.12 onnx ml_dtypes
}

# Copies Bazel's messages to standard output, and shows a line of its progress
# every half minute.
show_progress() {
  local line next=$((SECONDS + 10))
  while IFS= read -r line; do
    printf '%s\n' "$line"
    if ((SECONDS >= next)) && [[ $line =~ ^\[([0-9,]+)\ /\ ([0-9,]+)\] ]]; then
      echo "Building: ${BASH_REMATCH[1]} of ${BASH_REMATCH[2]} steps done" >&2
      next=$((SECONDS + 30))
    fi
  done
}

# Builds targets without touching standard input or output. Off a terminal, a
# short build shows nothing, and Bazel's messages appear only if it fails.
build_quietly() {
  local log
  if [[ -t 2 ]]; then
    (cd "$root" && bazel build --show_result=0 --ui_event_filters=-info "$@" </dev/null >&2) || exit 2
  elif ! log=$(cd "$root" && bazel build "$@" </dev/null 2>&1 | show_progress); then
    die "$log"
  fi
}
