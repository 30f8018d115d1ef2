#!/usr/bin/env bash
# The installed plugin and command, as a user calls them. Usage: commands.sh BUILD_DIR
set -euo pipefail
build=$(realpath "$1")
sources=$(realpath "$(dirname "$0")")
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

# film OBJECT FRAMES: a video around it.
film() {
  "$build/tests/lib/objects/enrolment" film "$1" . 0 clean "$2" 640 480 |
    gst-launch-1.0 -q fdsrc ! rawvideoparse format=rgb width=640 height=480 framerate=10/1 \
      ! videoconvert ! jpegenc quality=92 ! qtmux \
      ! filesink location="$1.mov"
}
"$tangible" board --paper Letter -o board.pdf
[[ $(head -c 4 board.pdf) == %PDF ]]
film toy 24
"$tangible" calibrate toy.mov -o phone.json
sed 's/"width": 640/"width": 320/' phone.json >narrow.json
"$tangible" scan toy.mov --camera phone.json --tip=-x -o "my house/"
grep -q '"direction":\[-1' "my house/object.json"
cp -r "my house" before
gst-launch-1.0 -q videotestsrc num-buffers=3 ! jpegenc ! qtmux ! filesink location=bars.mov
fails_with "bars.mov: no sheet was found" "$tangible" scan bars.mov -o "my house"
fails_with "board.pdf: " "$tangible" scan board.pdf -o "my house"
fails_with "is for 320x480" "$tangible" scan toy.mov --camera narrow.json -o "my house"
fails_with "which no scan wrote" "$tangible" scan toy.mov -o moved
fails_with "toy.mov: the sheet or the camera moves" "$tangible" locate-table toy.mov --camera phone.json
diff -r before "my house"
film none 1
"$tangible" locate-table none.mov --camera phone.json
grep -q '"table"' phone.json
gst-launch-1.0 -q tracktestsrc pattern=table truth=true num-buffers=1 \
  ! trackoverlay meshes='"house=my house/model.obj"' ! fakesink

cp "$sources/lib/objects/version-2.pho" two.pho
fails_with "two.pho: has no object 'cat'" "$tangible" remove-objects two.pho cat
"$tangible" remove-objects two.pho wedge
fails_with "would be empty" "$tangible" remove-objects two.pho photographed

find moved -name hands.model -delete
fails_with "gst-tangible/models/hands.model: No such file" gst-launch-1.0 tracktestsrc ! skinseg ! fakesink
echo "The installed plugin and command work"
