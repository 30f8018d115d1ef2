#!/usr/bin/env bash
# Uses an installed tree as its users would: both trackers, the command, and every example.
# It works in the current folder, and needs no checkout.
# Usage: use_installed.sh PREFIX EXAMPLES_DIR TOY_MODEL
set -euo pipefail
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
prefix=$1 examples=$2 toys=$3
libdir=$(dirname "$(find "$prefix"/lib* -name libtangible.so)")
export GST_REGISTRY=$PWD/registry
unset GST_PLUGIN_PATH
if [[ $prefix != /usr ]]; then
  export GST_PLUGIN_PATH=$libdir/gstreamer-1.0 LD_LIBRARY_PATH=$libdir PKG_CONFIG_PATH=$libdir/pkgconfig
fi

echo "Only the public API is exported, and the core library needs no GStreamer"
nm -DC --defined-only "$libdir"/libtangible{,-gst}.so "$libdir/gstreamer-1.0/libgsttangible.so" >symbols
if grep -E '^[0-9a-f]+ ' symbols | grep -vE '^\S+ T (tangible_|gst_plugin_tangible_|tangible::Tracker::[^:(]*\()'; then exit 1; fi
ldd "$libdir/libtangible.so" >loaded
if grep libgst loaded; then exit 1; fi

echo "The command and the plugin"
gst-launch-1.0 -q tracktestsrc pattern=table num-buffers=8 ! jpegenc quality=92 ! avimux ! filesink location=table.avi
gst-launch-1.0 -q tracktestsrc num-buffers=8 ! jpegenc quality=92 ! avimux ! filesink location=hands.avi
"$prefix/bin/tangible" track -q hands.avi table.avi --hands --objects "$toys" -o . 2>log || { cat log && exit 1; }
grep -q '"hands":\[{"id":1' hands.jsonl
grep -q '"objects":\[{"id":1' table.jsonl

echo "C, C++ and Python programs"
read -ra c_flags < <(pkg-config --cflags --libs tangible-gst gstreamer-app-1.0)
read -ra cpp_flags < <(pkg-config --cflags --libs tangible)
"${CC:-cc}" -std=c99 -Wall -Werror "$examples/appsink.c" "${c_flags[@]}" -o appsink
"${CXX:-c++}" -Wall -Werror "$examples/opencv.cpp" "${cpp_flags[@]}" -o opencv
hands='filesrc location=hands.avi ! decodebin ! handtracker'
./appsink "$hands" >from_c
"${PYTHON:-/usr/bin/python3}" "$examples/masks.py" "$hands" >from_python
jq -r '.hands[] | [.id, .x, .y] | map(. * 10 | round) | join(" ")' hands.jsonl >wanted
for printed in from_c from_python; do
  awk '/^hand/ {print $2 * 10, $4 * 10, $5 * 10}' $printed | cmp - wanted
done
grep -q 'skin mask of [1-9]' from_c
grep -q 'skin covers [1-9]' from_python
./appsink "filesrc location=table.avi ! decodebin ! photracker model=\"$toys\"" >from_c
grep -q ' 1 is 0\.[0-9]* m away' from_c
"${PYTHON:-/usr/bin/python3}" "$examples/events.py" "$hands post-messages=true" >events
grep -q 'hand enter id=2' events
grep -q 'hand leave id=2' events
./opencv hands.avi >from_cpp
grep -q '^hand 2 at' from_cpp
./opencv table.avi "$toys" >from_cpp
grep -q ' 1 is 0\.[0-9]* m away' from_cpp
