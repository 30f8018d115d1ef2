#!/usr/bin/env bash
# Each command on a usual input, and on ten times as much. tests/bench/run sets up for this.
set -euo pipefail
# shellcheck source=tests/bench/models.sh
source "${root:?}/tests/bench/models.sh"
train_counts
cd "$scratch"
data=${shared:?}/data

cost() { env time -o cost -f '%e %U %S %M' tangible "$@" &>log || cat log >&2; awk 'END {printf "%.2f s, %.2f s of CPU, %d MB", $1, $2 + $3, $4 / 1000}' cost; }
# row NAME WORD...: in the words, @ stands for 1 and then for 10.
row() {
  local words=("${@:2}")
  echo "| $1 | $(cost "${words[@]//@/1}") | $([[ ${words[*]} != *@* ]] || cost "${words[@]//@/10}") |"
}
repeat() { for ((copy = 0; copy < $1; ++copy)); do "${@:2}"; done; }

gst-launch-1.0 -q tracktestsrc seed=900 num-buffers=300 ! video/x-raw,format=I420 ! x264enc speed-preset=veryfast ! filesink location=hands.h264
ffmpeg -v error -i "$data/table/scenes/enrol-bus/video.mp4" -c copy walk.h264
# This also writes camera.json.
"$root/build/tests/lib/objects/enrolment" film none . 0 clean 1 960 720 |
  ffmpeg -v error -f rawvideo -pixel_format rgb24 -video_size 960x720 -i - -vf loop=29:1 -pix_fmt yuv420p sheet.h264
objects=("$scratch"/variants/*)
mapfile -t photos < <(find "$data/hands/train/egohands" -name '*.jpg' | sort)
for times in 1 10; do
  for video in hands walk sheet; do repeat $times cat $video.h264 >$video$times.h264; done
  tangible track -q --engine classic hands$times.h264 -o paths$times.csv
  { head -n 1 "$data/views/linemod/test.csv" && repeat $times sed "1d; s|^|$data/views/linemod/|" "$data/views/linemod/test.csv"; } >views$times.csv
  mkdir labelled$times
  for photo in "${photos[@]:0:30*times}"; do
    ln -s "$photo" labelled$times
    echo "0 0.5 0.5 0.2 0.2" >"labelled$times/$(basename "$photo" .jpg).txt"
  done
done
tangible train-objects --effort 0.01 -o photos.pho "$data/views/linemod/train.csv" &>log

echo "| Command | Usual | Ten times as much |"
echo "| --- | --- | --- |"
row "track, 1 frame" track hands1.h264 --frames 1
row "track, 300 frames" track hands@.h264 -o out.csv
row "track, the same to MP4" track hands@.h264 -o out.mp4
row "plot, 300 frames" plot paths@.csv -o out.png
row "get-models, when they are there" get-models
row "board" board -o out.pdf
row "calibrate, enrol-bus" calibrate walk@.h264 -o out.json
row "scan, enrol-bus" scan walk@.h264 -o bus
row "locate-table, 30 frames" locate-table sheet@.h264 --camera camera.json
row "test-views, $(($(wc -l <views1.csv) - 1)) photos" test-views photos.pho views@.csv
row "train-hands --effort 0.02, 30 photos" train-hands labelled@ --negatives "$data/hands/negatives/cardboard" --effort 0.02 -o out.model
quick=(--effort 0.05 -o out.pho)
echo "| train-objects, 4 meshes | $(cost train-objects "${objects[@]:0:4}" "${quick[@]}") | $(cost train-objects "${objects[@]:0:40}" "${quick[@]}") |"
echo "| add-objects, to 8 and to 64 | $(cost add-objects "$models/8.pho" "${others[0]}" "${quick[@]}") | $(cost add-objects "$models/64.pho" "${others[0]}" "${quick[@]}") |"
echo "| remove-objects, from 8 and from 64 | $(cost remove-objects "$models/8.pho" bus -o out.pho) | $(cost remove-objects "$models/64.pho" bus -o out.pho) |"
echo "| train-objects, 8 and 64 meshes | $(cat "$models/8.cost") | $(cat "$models/64.cost") |"
