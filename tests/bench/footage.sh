#!/usr/bin/env bash
# The object tracker on real footage, on footage that holds no object, and on spoilt and generated
# footage. tests/bench/run sets up for this.
set -euo pipefail
# shellcheck source=tests/bench/models.sh
source "${root:?}/tests/bench/models.sh"
data=$shared/data
clips=(cube-hand mustard-lift teabox-slide grey-cube dragon blue-box)

# track VIDEO MODEL [CAMERA]
track() {
  gst-launch-1.0 -q filesrc location="$1" ! decodebin ! photracker "model=$models/$2.pho" ${3:+"camera=$3"} \
    ! trackjson ! filesink location="$scratch/poses" >/dev/null
}
score() { "$shared/score/score-objects" "$@" | jq -c '{found, false_per_frame, cm_median, degrees_median}'; }

echo "## Real clips: alone, with all six enrolled, and CPU ms a frame (mean, 99th percentile, median, most)"
all=()
for clip in "${clips[@]}"; do all+=("$data/footage/$clip"/objects/*); done
train six "${all[@]}"
for clip in "${clips[@]}"; do
  folder=$data/footage/$clip
  train "$clip" "$folder"/objects/*
  for model in "$clip" six; do
    track "$folder/video.mp4" "$model" "$folder/camera.json"
    echo "$clip, $model: $(score "$folder/objects" "$folder/truth.jsonl" "$scratch/poses")"
  done
  echo "$clip: $(measure cpu identity "photracker model=$models/$clip.pho camera=$folder/camera.json" "$folder/video.mp4"); enrolled in $(cat "$models/$clip.cost")"
done

echo "## Linemod-Occluded"
folder=$data/footage/lmo-a
train lmo "$folder"/objects/*
env time -f "%U s of CPU" tangible track -q --stills "$folder/images" --objects "$models/lmo.pho" \
  --camera "$folder/camera.json" -o "$scratch/lmo.jsonl"
score --stills "$folder/objects" "$folder/truth.jsonl" "$scratch/lmo.jsonl"

echo "## Clips without the eight objects"
train 8 "${eight[@]}"
for video in "$data"/hands/test/*/video.* "$data"/motion/office/video.*; do
  track "$video" 8
  jq -sc --arg clip "$(basename "$(dirname "$video")")" '{$clip, frames: length, reports: (map(.objects | length) | add)}' "$scratch/poses"
done | jq -sc '{frames: (map(.frames) | add), reports: (map(.reports) | add), in: map(select(.reports > 0))}'

echo "## slide, spoilt"
slide=$data/table/scenes/slide
while read -r name filter; do
  ffmpeg -nostdin -v error -y -i "$slide/video.mp4" -vf "$filter" -preset ultrafast -crf 16 -pix_fmt yuv420p "$scratch/spoilt.mp4"
  track "$scratch/spoilt.mp4" 8 "$slide/camera.json"
  echo "$name: $(score "$meshes" "$slide/truth.jsonl" "$scratch/poses"), $(jq -s '[.[].objects[].id] | unique | length' "$scratch/poses") ids"
done <<'LIST'
warm colortemperature=3000
grey hue=s=0
noise noise=alls=20:allf=t
flicker eq=brightness='0.08*sin(2.1*n)':eval=frame
HLG zscale=tin=bt709:pin=bt709:min=bt709:t=arib-std-b67:p=bt2020:m=bt2020nc:npl=203
black drawbox=c=black:t=fill:enable='eq(n,100)'
LIST

echo "## Generated: each table object, bent and repainted, tumbling before a photo"
ninja -C "$root/build" tests/make-footage >/dev/null
for spans in 0.08:0.45 0.05:0.06 0.6:0.7; do
  least=${spans%:*} greatest=${spans#*:}
  pairs=()
  for object in "$meshes"/*; do
    name=${object##*/}
    mkdir -p "$scratch/$name"
    "$root/build/tests/make-footage" "$object" "$data/hands/unlabelled-grips" $((100 + ${#pairs[@]})) 70 "$scratch/$name" "$least" "$greatest" |
      ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 640x480 -r 30 -i - -preset ultrafast -crf 20 -pix_fmt yuv420p "$scratch/film.mp4"
    train "$name" "$object"
    track "$scratch/film.mp4" "$name" "$scratch/$name/camera.json"
    mv "$scratch/poses" "$scratch/$name"
    pairs+=("$scratch/$name/truth.jsonl" "$scratch/$name/poses")
  done
  echo "spans of $least to $greatest: $(score "$meshes" "${pairs[@]}")"
done

echo "## CPU ms a frame while searching in vain: mean, 99th percentile, median, most"
for model in dragon 8; do
  echo "$model: $(measure cpu identity "photracker model=$models/$model.pho" "$data"/motion/office/video.*)"
done
