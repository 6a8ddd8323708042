# shellcheck shell=bash disable=SC2034
# Sourced by the package tests, each of which is given the build folder.
set -euo pipefail

build=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

expect() {
  [[ $1 == "$2" ]] || { printf 'expected: %s\n     got: %s\n' "$2" "$1" >&2 && exit 1; }
}

# Builds, and names the headers that were generated.
rebuild() {
  cmake --build 'my build' --parallel "$(nproc)" >build.log || { cat build.log >&2 && echo failed && exit 1; }
  sed -n 's/.*Generating \(.*\.hpp\)$/\1/p' build.log | sort | xargs
}

# check_consumer CMAKE_OPTION...
check_consumer() {
  cp -r "$root/tests/package/project" 'my project'
  cmake -S 'my project' -B 'my build' "$@"
  expect "$(rebuild)" 'areas.hpp prices.hpp'
  expect "$('my build/consumer')" '90 24 42'
  expect "$(rebuild)" ''

  sed -i 's/ 10)/ 25)/' 'my project/discount.rules'
  expect "$(rebuild)" 'prices.hpp'
  expect "$('my build/consumer')" '75 24 42'

  touch 'my project/square.ks'
  expect "$(rebuild)" 'areas.hpp'
}
