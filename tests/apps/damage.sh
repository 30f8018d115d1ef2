#!/usr/bin/env bash
# No command destroys a user's file, or passes over a damaged or unusual video. Usage: damage.sh BUILD_DIR
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"
tangible() { "$build/gst/tangible" "$@"; }
launch() { gst-launch-1.0 -q "$@"; }
scene=(tracktestsrc num-buffers=40 ! "video/x-raw,format=I420,width=320,height=240")
h264=(x264enc speed-preset=ultrafast key-int-max=10)

echo "Only an earlier output of the same kind is replaced"
launch "${scene[@]}" ! "${h264[@]}" ! mp4mux faststart=true ! filesink location=a.mp4
cp a.mp4 b.mp4
printf 'v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >part.obj
echo '{"width": 320, "height": 240, "fx": 300, "fy": 300, "cx": 160, "cy": 120}' >c.json
echo mine | tee notes.{txt,csv,png,pdf} >/dev/null
cp "$build/lib/models/hands.model" .
outputs=(out.{jsonl,csv,txt,mp4,mkv,webm})
for _ in first again; do
  tangible track -q a.mp4 "${outputs[@]/#/-o}"
  for ending in png svg pdf; do tangible plot out.csv -o plot.$ending; done
  tangible board -o sheet.pdf
done
chmod a-w out.csv
sha1sum ./* >sums
fails_with 'a.mp4: exists and is not' tangible calibrate a.mp4 -o a.mp4
fails_with 'part.obj: exists and is not' tangible train-objects -o part.obj part.obj
fails_with 'hands.model: exists and is not' tangible remove-objects "$toys" house -o hands.model
fails_with 'c.json: exists and is not' tangible track a.mp4 --objects "$toys" --camera c.json -o c.json
fails_with 'out.mp4: is an input' tangible track "file://$PWD/out.mp4" -o out.mp4
fails_with 'a.mp4: exists and is not' tangible track -o ./?.mp4
fails_with 'out.csv: is read-only' tangible track a.mp4 -o out.csv
for notes in notes.{txt,csv}; do fails_with 'exists and is not' tangible track a.mp4 -o "$notes"; done
fails_with 'exists and is not' tangible plot out.csv -o notes.png
fails_with 'exists and is not' tangible board -o notes.pdf
sha1sum --check --quiet sums

echo "A video that is cut short or damaged fails, and what was tracked is kept"
launch "${scene[@]}" ! "${h264[@]}" ! matroskamux ! filesink location=a.mkv
launch "${scene[@]}" ! vp8enc deadline=1 keyframe-max-dist=10 ! webmmux ! filesink location=a.webm
launch "${scene[@]}" ! jpegenc ! avimux ! filesink location=a.avi
launch "${scene[@]}" ! "${h264[@]}" ! mpegtsmux ! filesink location=a.ts
for video in a.{mp4,mkv,webm,avi,ts}; do
  tangible track -q "$video" -o whole.jsonl
  size=$(stat -c %s "$video")
  head -c $((size * 2 / 3 | 1)) "$video" >"cut-$video"
  cp "$video" "spoilt-$video"
  dd if=/dev/zero of="spoilt-$video" bs=$((size / 8)) seek=4 count=1 conv=notrunc status=none
  for fault in "cut-$video: the file is cut short" "spoilt-$video: the file is damaged"; do
    fails_with "$fault" tangible track "${fault%:*}" -o whole.jsonl -o part.webm
    [[ $(wc -l <whole.jsonl) == 40 && ! -e part.webm ]] && ! grep -q '100%' log || exit 1
    jq -se 'length >= 10 and length < 40' whole.partial.jsonl >/dev/null
    [[ $(tangible track -q part.partial.webm | wc -l) == $(wc -l <whole.partial.jsonl) ]]
    rm ./*.partial.*
  done
done
tangible track -q cut-a.mkv --frames 3 >/dev/null

echo "A change of size keeps the ids, and the annotated video goes on"
launch "${scene[@]}" ! jpegenc ! multifilesink location=small-%02d.jpg
launch "${scene[@]}" ! videoscale ! video/x-raw,width=480,height=360 ! jpegenc ! multifilesink location=large-%02d.jpg
cat small-[01]?.jpg large-[23]?.jpg >sizes.mjpeg
tangible track -q sizes.mjpeg -o sizes.jsonl -o sizes.mp4 -o sizes.mkv
jq -se '(map(.width) | unique == [320, 480]) and ([.[].hands[].id] | unique | length == 2)' sizes.jsonl
for video in sizes.{mp4,mkv}; do [[ $(tangible track -q "$video" | wc -l) == 40 ]]; done

echo "A JPEG is turned as its EXIF says"
{
  printf '\xFF\xD8\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0'
  tail -c +3 small-00.jpg
} >turned.jpg
tangible track -q turned.jpg | jq -e '.width == 240 and .height == 320'

echo "A GIF's frames have their times"
gif_frame() { printf '\x21\xF9\x04\0%b\0\0\0\x2C\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0' "$1"; }
{
  printf 'GIF89a\x01\0\x01\0\x80\0\0\xFF\xFF\xFF\0\0\0'
  for delay in '\x0A' '\x14' '\x0A'; do gif_frame $delay; done
  printf '\x3B'
} >a.gif
timeout 60 "$build/gst/tangible" track -q a.gif | jq -se 'map(.pts) == [0, 0.1, 0.3]'
