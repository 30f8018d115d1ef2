#!/usr/bin/env bash
# The hand benchmarks. tests/bench/run sets up for this.
set -euo pipefail
# shellcheck source=tests/bench/clips.sh
source "${root:?}/tests/bench/clips.sh"

macs="macsflow ! skinseg ! shapepf"
chain="$macs ! acfdetect ! afmfuse"

echo "## The classic chain"
track "$chain"
for pattern in 'ego-*' 'webcam-*' 'nohand-*'; do echo "$pattern $(score "$pattern")"; done
score_each_clip

echo "## Table 1, on ego-* and nohand-*"
for stages in "$macs" "$chain strategy="{ref,prop,prop-rob,all,evidence}; do
  track "$stages"
  echo "${stages##* } $(score 'ego-*' 'nohand-*') ego-*: $(score 'ego-*' | jq -c '{paper_qu50}')"
done

echo "## Stages alone"
for stage in acfdetect "acfdetect verify=false"; do
  echo "$stage, labels that hold a candidate: $(measure stills "$clips/egohands-stills" "$stage")"
done
for stage in skinseg skindetect; do
  echo "$stage, pixel F1: $(measure skin "$shared/data/skin/test/hgr" $stage)"
done

echo "## CPU ms a frame on ego-*: mean, 99th percentile, median, most"
ego=("$clips"/ego-*/video.mp4)
sized() { echo "videoconvert ! videoscale ! video/x-raw,format=$1,width=$2,height=$3,pixel-aspect-ratio=1/1"; }
for stages in "$chain" acfdetect "acfdetect verify=false"; do
  echo "640x480 $stages: $(measure cpu "$(sized I420 640 480)" "$stages" "${ego[@]}")"
done
echo "as recorded $chain: $(measure cpu identity "$chain" "${ego[@]}")"
for video in "${ego[@]}"; do
  "$shared/peers/mediapipe-hands" "$video" --model lite 2>&1 >/dev/null | tail -n 1
done | awk -F '[ =]' '{frames += $3; time += $3 * $5} END {print "MediaPipe lite:", time / frames}'

echo "## Peak resident kB at 640x480"
peak() {
  # shellcheck disable=SC2086  # the stages are words of the launch line
  env time -f %M gst-launch-1.0 -q videotestsrc pattern=ball num-buffers="$1" \
    ! video/x-raw,format=I420,width=640,height=480 ! $2 ! fakesink 2>&1
}
echo "no stages: $(peak 300 identity); 300 frames: $(peak 300 "$chain"); 20000 frames: $(peak 20000 "$chain")"
