#!/usr/bin/env bash
# The object benchmarks. tests/bench/run sets up for this.
set -euo pipefail
# shellcheck source=tests/bench/models.sh
source "${root:?}/tests/bench/models.sh"
data=$shared/data
scenes=$data/table/scenes
camera=camera=$scenes/slide/camera.json

# score STAGE...: on slide and handle.
score() {
  local pairs=()
  for scene in slide handle; do
    gst-launch-1.0 -q filesrc location="$scenes/$scene/video.mp4" ! decodebin ! "$@" ! trackjson \
      ! filesink location="$scratch/$scene" >/dev/null
    pairs+=("$scenes/$scene/truth.jsonl" "$scratch/$scene")
  done
  "$shared/score/score-objects" "$meshes" "${pairs[@]}"
}

echo "## slide + handle"
train_counts
train learned --features learned "${eight[@]}"
train paper --features wavelet "${eight[@]}"
tracker=(photracker "model=$models/8.pho" "$camera")
echo "default: $(score "${tracker[@]}")"
echo "refine=false: $(score photracker "model=$models/learned.pho" "$camera" refine=false)"
echo "wavelet, refine=false: $(score photracker "model=$models/paper.pho" "$camera" refine=false)"
echo "64 enrolled: $(score photracker "model=$models/64.pho" "$camera")"

echo "## CPU ms a frame: mean, 99th percentile, median, most"
echo "slide + handle: $(measure cpu identity "${tracker[*]}" "$scenes"/{slide,handle}/video.mp4)"
echo "64 enrolled: $(measure cpu identity "photracker model=$models/64.pho $camera" "$scenes"/{slide,handle}/video.mp4)"
echo "at rest: $(measure cpu "imagefreeze num-buffers=3000 ! video/x-raw,framerate=30/1" "${tracker[*]}" "$scenes/slide/video.mp4")"

echo "## Other objects, tables and camera angles, generated"
train others "${others[@]}"
pairs=()
for seed in 0 1 2 3; do
  scene=(tracktestsrc pattern=table "model=$models/others.pho" "seed=$seed" num-buffers=150)
  caps=video/x-raw,width=1280,height=720
  gst-launch-1.0 -q "${scene[@]}" truth=true ! "$caps" ! trackjson ! fdsink |
    jq -c '.objects[].visible = 1' >"$scratch/truth$seed"
  gst-launch-1.0 -q "${scene[@]}" ! "$caps" ! photracker "model=$models/others.pho" ! trackjson \
    ! filesink location="$scratch/found$seed" >/dev/null
  pairs+=("$scratch/truth$seed" "$scratch/found$seed")
done
"$shared/score/score-objects" "$meshes" "${pairs[@]}"

echo "## The paper's experiment: all eight objects, and the six that are not round"
ninja -C "$root/build" tests/make-views >/dev/null
mkdir "$scratch/views"
"$root/build/tests/make-views" "$scratch/views" "${eight[@]}"
train experiment --features wavelet "$scratch/views/train.csv"
grep -vE ',(marker|screwdriver),' "$scratch/views/test.csv" >"$scratch/views/six.csv"
for table in test six; do tangible test-views "$models/experiment.pho" "$scratch/views/$table.csv" --json; done

echo "## Real photos"
for views in coil-100 linemod; do
  train $views "$data/views/$views/train.csv"
  echo "$views: $(tangible test-views "$models/$views.pho" "$data/views/$views/test.csv" --json)"
done
train meshes "$data"/views/linemod/meshes/*
echo "linemod from meshes: $(tangible test-views "$models/meshes.pho" "$data/views/linemod/test.csv" --json)"

echo "## Pixel F1: framediffseg, MOG2"
for clip in office pedestrians; do echo "$clip: $(measure motion "$data/motion/$clip")"; done
