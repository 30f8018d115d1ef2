#!/usr/bin/env bash
# What the hand benchmarks share. Runs go to the folder $results, and start at frame $skip.
: "${shared:?}" "${scratch:?}"
clips=$shared/data/hands/test
results=$scratch
skip=0

# track STAGES: runs every clip.
track() {
  for video in "$clips"/*/video.mp4; do
    local input=$video
    if ((skip)); then
      input=$scratch/later.mkv
      ffmpeg -v error -y -i "$video" -vf "trim=start_frame=$skip,setpts=PTS-STARTPTS" -c:v libx264 -preset ultrafast -qp 0 "$input"
    fi
    # shellcheck disable=SC2086  # the stages are words of the launch line
    gst-launch-1.0 -q filesrc location="$input" ! decodebin ! $1 ! trackjson \
      ! filesink location="$results/$(basename "$(dirname "$video")")"
  done
}

# score PATTERN...: scores the last run on the matching clips together.
score() {
  local pairs=()
  for pattern in "$@"; do
    for result in "$results"/$pattern; do pairs+=("$clips/$(basename "$result")/truth.jsonl" "$result"); done
  done
  "$shared/score/score-hands" --skip "$skip" "${pairs[@]}"
}

score_each_clip() {
  for result in "$results"/{ego,webcam}-*; do
    echo "${result##*/} $(score "${result##*/}" | jq -c '{f1, qu50, fpr}')"
  done
}
