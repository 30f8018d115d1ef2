#!/usr/bin/env bash
# The installed plugin and command, as a user calls them. Usage: commands.sh BUILD_DIR
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

meson install -C "$1" --no-rebuild --quiet --destdir "$scratch/moved"
GST_PLUGIN_PATH=$(dirname "$(find "$scratch/moved" -name libgsttangible.so)")
export GST_PLUGIN_PATH GST_REGISTRY=$scratch/registry
tangible=$(find "$scratch/moved" -name tangible -type f)
cd "$scratch"

fails_with() {
  local wanted=$1
  shift
  if "$@" >log 2>&1 || ! grep -qF -- "$wanted" log; then
    echo "expected '$wanted' from: $*"
    cat log
    exit 1
  fi
}

gst-launch-1.0 -q tracktestsrc num-buffers=10 ! macsflow ! skinseg ! shapepf ! acfdetect ! afmfuse \
  ! trackjson ! filesink location=hands.jsonl
[[ $(wc -l <hands.jsonl) == 10 ]]
grep -q '"id":2' hands.jsonl

mkdir empty
echo earlier >kept.model
fails_with "empty: holds no images" "$tangible" train-hands -o kept.model --negatives empty empty
[[ $(cat kept.model) == earlier ]]
fails_with "absent/new.model: cannot write" "$tangible" train-hands -o absent/new.model --negatives empty empty

find moved -name hands.model -delete
fails_with "gst-tangible/models/hands.model: No such file" gst-launch-1.0 tracktestsrc ! skinseg ! fakesink
echo "The installed plugin and command work"
