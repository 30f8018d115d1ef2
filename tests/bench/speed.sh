#!/usr/bin/env bash
# CPU time through each interface, on generated scenes. tests/bench/run sets up for this.
set -euo pipefail
# shellcheck source=tests/bench/models.sh
source "${root:?}/tests/bench/models.sh"
tangible get-models
train_counts
ninja -C "$root/build" tests/speed >/dev/null
cd "$scratch"

echo "## Milliseconds a frame: mean (99th percentile) ×things found"
"$root/build/tests/speed" "$models" --benchmark_format=json | jq -r -f "$root/tests/bench/tables.jq"

frames=300
gst-launch-1.0 -q tracktestsrc seed=900 num-buffers=$frames ! video/x-raw,format=I420 ! filesink location=hands.yuv
gst-launch-1.0 -q tracktestsrc seed=900 num-buffers=$frames pattern=table "model=$models/8.pho" \
  ! video/x-raw,format=I420,width=1280,height=720 ! filesink location=table.yuv
hands="filesrc location=hands.yuv blocksize=460800 num-buffers=COUNT ! rawvideoparse width=640 height=480 framerate=30/1"
table="filesrc location=table.yuv blocksize=1382400 num-buffers=COUNT ! rawvideoparse width=1280 height=720 framerate=30/1"

# milliseconds JQ_EXPRESSION RUNS LAUNCH_LINE
milliseconds() {
  hyperfine --shell none --warmup 1 --runs "$2" --export-json timed.json "gst-launch-1.0 -q $3" &>/dev/null
  jq ".results[0] | 1000 * ($1)" timed.json
}
calculate() { jq -n "100 * ($1) | round / 100"; }

echo
echo "| | gst-launch-1.0, ms a frame | Python | First result, ms | Two streams over one | Idle, ms of CPU a second |"
echo "| --- | --- | --- | --- | --- | --- |"
for row in "Classic:$hands:handtracker engine=classic" "Neural:$hands:handtracker engine=neural" "8 objects:$table:photracker model=$models/8.pho"; do
  IFS=: read -r name source tracker <<<"$row"
  file=${source#*location=}
  whole=${source/COUNT/$frames}
  stream="$whole ! $tracker ! fakesink"
  long="multifilesrc location=${file%% *} loop=true num-buffers=5 ! ${source#*! } ! $tracker ! fakesink"
  first="${source/COUNT/1} ! $tracker ! trackjson ! fakesink"
  # The second frame of a stream that plays at one in three seconds keeps the pipeline waiting.
  waiting="${source/COUNT/2} framerate=1/3 ! $tracker ! fakesink sync="
  cpu=(.user + .system)
  echo "| $name" \
    "| $(calculate "($(milliseconds "${cpu[*]}" 2 "$stream") - $(milliseconds "${cpu[*]}" 2 "$whole ! fakesink")) / $frames")" \
    "| $("$root/tests/bench/from_python.py" "$whole" "$tracker")" \
    "| $(milliseconds .min 9 "$first" | jq round)" \
    "| $(calculate "2 * $(milliseconds .min 2 "$long") / $(milliseconds .min 2 "$long $long")")" \
    "| $(calculate "($(milliseconds "${cpu[*]}" 1 "${waiting}true") - $(milliseconds "${cpu[*]}" 3 "${waiting}false")) / 6") |"
done
