#!/usr/bin/env bash
# The enrolment benchmarks. tests/bench/run sets up for this.
set -euo pipefail
: "${root:?}" "${shared:?}" "${scratch:?}"
scenes=$shared/data/table/scenes
meshes=$shared/data/table/objects
given=$scenes/enrol-bus
enrolment=$root/build/tests/lib/objects/enrolment
cd "$scratch"

# scan OBJECT TRUE_FOLDER VIDEO [OPTION...]
scan() {
  env time -o cost -f "%e s, %U + %S s of CPU, %M kB" tangible scan "${@:3}" -o "$1" &>log || cat log
  echo "$("$enrolment" score "$meshes/$1/model.obj" "$2" "$1"); $(cat cost)"
}

# encode FILE, from the raw frames on standard input.
encode() {
  gst-launch-1.0 -q fdsrc ! rawvideoparse format=rgb width=960 height=720 framerate=15/1 ! videoconvert \
    ! video/x-raw,format=I420 ! jpegenc quality=85 ! matroskamux ! filesink location="$1"
}

echo "## enrol-bus"
tangible calibrate "$given/video.mp4" -o camera.json 2>/dev/null
echo "with camera.json: $(scan bus "$given" "$given/video.mp4" --camera "$given/camera.json")"
echo "without: $(scan bus "$given" "$given/video.mp4")"

echo "## The bus from that scan, in slide + handle"
tangible train-objects -o bus.pho bus &>log
pairs=()
for scene in slide handle; do
  gst-launch-1.0 -q filesrc location="$scenes/$scene/video.mp4" ! decodebin \
    ! photracker model=bus.pho camera="$scenes/$scene/camera.json" ! trackjson ! filesink location=$scene
  pairs+=("$scenes/$scene/truth.jsonl" "$scene")
done
"$shared/score/score-objects" --scanned bus {"$given",bus}/object_on_board.json "$meshes" "${pairs[@]}"

echo "## Generated videos, with no camera file"
for film in mug:1:clean bull:2:rough panda:3:rough marker:4:clean plane:5:clean rubik:6:rough; do
  IFS=: read -r object seed kind <<<"$film"
  mkdir -p truth
  "$enrolment" film "$meshes/$object/model.obj" truth "$seed" "$kind" 80 960 720 | encode film.mkv
  echo "$object, $kind: $(scan "$object" truth film.mkv)"
done
