#!/usr/bin/env bash
# Sourced by each test here, whose first argument is the build folder. Moves to a scratch folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"
toys=$build/gst/toys.pho
# With no downloaded networks, the hand tracker is the same on every machine.
export root toys GST_PLUGIN_PATH=$build/gst XDG_DATA_HOME=$scratch/data G_DEBUG=fatal-criticals

# fails_with TEXT COMMAND...
fails_with() {
  local wanted=$1
  shift
  if "$@" >log 2>&1 || ! grep -qF -- "$wanted" log; then
    echo "expected a failure with '$wanted' from: $*"
    cat log
    exit 1
  fi
}

# As on a full disk, no file can grow past a kilobyte.
with_little_room() (ulimit -f 1 && "$@" 2>&1 | tail -n 1)

# Repeats a command until it succeeds.
await() {
  for _ in {1..600}; do
    ! "$@" || return 0
    sleep 0.05
  done
  echo "gave up waiting for: $*"
  exit 1
}

# film FILE FRAMES PATTERN: writes a generated scene as Motion JPEG.
film() {
  gst-launch-1.0 -q tracktestsrc "num-buffers=$2" "pattern=$3" ! video/x-raw,format=I420 \
    ! jpegenc quality=92 ! matroskamux ! filesink "location=$1"
}
