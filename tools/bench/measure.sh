# shellcheck shell=bash
# What the benchmarks of the command share. Source it.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
need_packages time

rewrite=${REWRITE:-$(dirname "${BASH_SOURCE[0]}")/../../build/rewrite}
runs=${RUNS:-3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [[ ! -x $rewrite ]]; then
  echo "$rewrite is not built: run tools/run --version first" >&2
  exit 1
fi

# Runs `rewrite` several times. Prints the least CPU seconds, and the peak MiB of that run.
measure() {
  local run TIMEFORMAT='%3U %3S'
  for ((run = 0; run < runs; ++run)); do
    { time command time -f %M -o "$scratch/memory" "$rewrite" "$@" >/dev/null 2>&3; } 3>&2 2>"$scratch/time" || return
    paste "$scratch/time" "$scratch/memory"
  done | awk '{ printf "%.3f %.0f\n", $1 + $2, $3 / 1024 }' | sort -n | awk 'NR == 1'
}
