#!/usr/bin/env bash
# The installed plugin and command, as a user calls them. Usage: commands.sh BUILD_DIR
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"

meson install -C "$build" --no-rebuild --quiet --destdir "$scratch/moved"
GST_PLUGIN_PATH=$(dirname "$(find "$scratch/moved" -name libgsttangible.so)")
export GST_PLUGIN_PATH GST_REGISTRY=$scratch/registry
tangible=$(find "$scratch/moved" -name tangible -type f)

gst-launch-1.0 -q tracktestsrc num-buffers=10 ! macsflow ! skinseg ! shapepf ! acfdetect ! afmfuse \
  ! trackjson ! filesink location=hands.jsonl
[[ $(wc -l <hands.jsonl) == 10 ]]
grep -q '"id":2' hands.jsonl

mkdir empty
cp "$build/lib/models/hands.model" kept.model
fails_with "empty: holds no images" "$tangible" train-hands -o kept.model --negatives empty empty
cmp kept.model "$build/lib/models/hands.model"
fails_with "absent/new.model: cannot write" "$tangible" train-hands -o absent/new.model --negatives empty empty

# film_around OBJECT FRAMES: a video around it.
film_around() {
  "$build/tests/lib/objects/enrolment" film "$1" . 0 clean "$2" 640 480 |
    gst-launch-1.0 -q fdsrc ! rawvideoparse format=rgb width=640 height=480 framerate=10/1 \
      ! videoconvert ! jpegenc quality=92 ! qtmux \
      ! filesink location="$1.mov"
}
"$tangible" board --paper Letter -o board.pdf
[[ $(head -c 4 board.pdf) == %PDF ]]
film_around toy 24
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
fails_with "File too large" with_little_room "$tangible" scan toy.mov --camera phone.json -o "my house"
set -m # or background jobs would ignore SIGINT
for signal in INT KILL; do
  : >log
  "$tangible" scan toy.mov -o "my house" &>log &
  await grep -q 100% log
  kill "-$signal" $!
  if wait $!; then exit 1; fi
done
diff -r before "my house"
[[ -z $(find . -name '.scan-*') ]]
film_around none 1
"$tangible" locate-table none.mov --camera phone.json
grep -q '"table"' phone.json
gst-launch-1.0 -q tracktestsrc pattern=table truth=true num-buffers=1 \
  ! trackoverlay meshes='"house=my house/model.obj"' ! fakesink

cp "$root/tests/lib/objects/version-2.pho" two.pho
fails_with "two.pho: has no object 'cat'" "$tangible" remove-objects two.pho cat
"$tangible" remove-objects two.pho wedge
fails_with "would be empty" "$tangible" remove-objects two.pho photographed

find moved -name hands.model -delete
fails_with "gst-tangible/models/hands.model: No such file" gst-launch-1.0 tracktestsrc ! skinseg ! fakesink
echo "The installed plugin and command work"
