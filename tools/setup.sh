# shellcheck shell=bash
# What tools/run, tools/test, tools/lint and .ci/run share. Sourced, not run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build tao-pegtl-dev libboost-graph1.81-dev libtomlplusplus-dev libcli11-dev
  libfmt-dev libutfcpp-dev libpugixml-dev libdtl-dev nlohmann-json3-dev libz3-dev libcsv-dev catch2)
# A test whose tool is absent fails.
# shellcheck disable=SC2034
test_packages=(git make dpkg-dev file chromium graphviz clang-19 chromium-driver neovim)
python_packages=(python=3.12 numpy=2 scipy=1 pybind11=3 pytest=9 selenium=4 ruff=0.16 mypy=1.20 code-server=4)

# Installs the Debian packages that are missing. Where it cannot, it names them and stops.
need_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-env}" >/dev/null; then
    echo "Install these Debian packages, or their equivalents and then build with CMake: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Makes build-python/ from conda-forge. Debian's SciPy cannot be installed beside its Boost 1.81.
need_python() {
  [[ ! -x $root/build-python/bin/pytest ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, or make a Python environment in build-python/ with: ${python_packages[*]}" >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$root/build-python" --override-channels --channel conda-forge \
    "${python_packages[@]}" >&2
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  need_packages "${build_packages[@]}"
  [[ -f $1/build.ninja || -f $1/Makefile ]] ||
    cmake -S "$root" -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=Release "${@:2}" >/dev/null
}

# build FOLDER TARGET...: silent when nothing has changed, and never writes to standard output.
build() {
  configure "$1"
  flock "$1" cmake --build "$1" --parallel "$(nproc)" --target "${@:2}" </dev/null |
    sed -u -e '/^ninja: no work to do/d' -e '/Re-checking globbed directories/d' >&2
}
