#!/usr/bin/env bash
# The benchmarks of handtracker's neural engine. tests/bench/run sets up for this.
set -euo pipefail
# shellcheck source=tests/bench/clips.sh
source "${root:?}/tests/bench/clips.sh"
tangible get-models
tracker="handtracker engine=neural"

# pair NAME FILE NAME FILE: the lines of two runs as one JSON object.
pair() { jq -n --slurpfile "$1" "$2" --slurpfile "$3" "$4" "{\$$1, \$$3}"; }
summary() {
  echo "ego-* $(score 'ego-*' | jq -c '{f1, precision, recall, id_switches}')" \
    "webcam-* $(score 'webcam-*' | jq .f1) lgt qu50 $(score webcam-lgt-hand | jq .qu50) nohand-* fpr $(score 'nohand-*' | jq .fpr)"
}

echo "## MediaPipe lite"
mkdir "$scratch"/{peer,every,default}
for video in "$clips"/*/video.mp4; do
  clip=$(basename "$(dirname "$video")")
  "$shared/peers/mediapipe-hands" "$video" --model lite 2>&1 >"$scratch/peer/$clip" | tail -n 1 | sed "s/^/${clip%%-*} /"
done | awk -F '[ =]' '{frames[$1] += $4; time[$1] += $4 * $6} END {for (kind in time) print kind, "CPU ms", time[kind] / frames[kind]}'
results=$scratch/peer summary

echo "## CPU ms a frame: mean, 99th percentile, median, most"
for kind in ego nohand webcam; do echo "$kind $(measure cpu identity "$tracker" "$clips/$kind"-*/video.mp4)"; done
echo "ego, effort=1 $(measure cpu identity "$tracker effort=1" "$clips"/ego-*/video.mp4)"

echo "## Accuracy"
results=$scratch/default
track "macsflow ! skinseg ! shapepf ! acfdetect ! handpose ! queue min-threshold-buffers=15 ! afmfuse"
echo "behind a full queue $(summary)"
results=$scratch/every
track "$tracker effort=1"
echo "effort=1 $(summary)"
results=$scratch/default
for skip in 5 4 3 2 1 0; do
  track "$tracker"
  echo "skip $skip $(summary)"
done
score_each_clip

echo "## Frames behind MediaPipe at a hand's entry"
for clip in "$results"/{ego,webcam}-*; do pair peer "$scratch/peer/${clip##*/}" found "$clip"; done | jq -sc -f "$root/tests/bench/entry.jq"
echo "## Joints against those of effort=1, in hundredths of the hand's size"
for clip in "$results"/{ego,webcam}-*; do pair every "$scratch/every/${clip##*/}" found "$clip"; done | jq -sc -f "$root/tests/bench/joints.jq"

echo "## Jitter: pixels that a joint moves a frame, in a frozen picture with fresh noise"
for effort in 0.1 1; do
  for clip in ego-egogestar-carret-1 ego-homehands-washing-cup webcam-asl-milk; do
    ffmpeg -v error -i "$clips/$clip/video.mp4" -vf 'select=eq(n\,30),loop=149:1,setpts=N/30/TB,noise=alls=8:allf=t' -r 30 -f yuv4mpegpipe - |
      gst-launch-1.0 -q fdsrc ! y4mdec ! handtracker engine=neural effort=$effort ! trackjson ! fdsink | jq -s '.[30:]'
  done | jq -s --arg effort "$effort" -c '[.[] | range(1; length) as $n | .[$n].hands[] as $now | .[$n - 1].hands[] | select(.id == $now.id)
    | [.joints, $now.joints] | transpose[] | hypot(.[0][0] - .[1][0]; .[0][1] - .[1][1])] | {$effort, mean: (add / length)}'
done

echo "## Gestures on generated scenes"
for seed in 2 5 11 12 20 23 25 30; do
  gst-launch-1.0 -q tracktestsrc gestures=true truth=true seed=$seed num-buffers=600 ! video/x-raw,width=640,height=480,framerate=30/1 \
    ! tee name=scene ! queue ! trackjson ! filesink location="$scratch/truth" \
    scene. ! queue ! handtracker engine=neural ! trackjson ! filesink location="$scratch/found"
  pair truth "$scratch/truth" found "$scratch/found"
done | jq -sc -f "$root/tests/bench/gestures.jq"
