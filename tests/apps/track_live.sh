#!/usr/bin/env bash
# Ctrl-C ends a live input's files properly. Usage: track_live.sh BUILD_DIR
# shellcheck source=tests/apps/isolated.sh
source "$(dirname "$0")/isolated.sh"

"$build/gst/tangible" track -q udp://127.0.0.1:5000 -o - -o live.jsonl -o live.webm >printed &
tracker=$!
await is_listening -u 5000
gst-launch-1.0 -q tracktestsrc is-live=true ! video/x-raw,format=YUY2,width=320,height=240 \
  ! jpegenc ! udpsink host=127.0.0.1 port=5000 &
await grep -q '"id":2' printed
[[ ! -e live.jsonl ]]
kill -INT $tracker
wait $tracker
cmp printed live.jsonl
[[ $("$build/gst/tangible" track -q live.webm | wc -l) == $(wc -l <live.jsonl) ]]
