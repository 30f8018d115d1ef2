#!/usr/bin/env bash
# The commands with a decimal comma, odd labels, oversized files, a full disk and signals.
# Usage: hard_times.sh BUILD_DIR
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"
PATH=$build/gst:$PATH
film table.mkv 4 table

echo "A decimal comma changes no result"
cat >camera.yaml <<'CAMERA'
image_width: 640
image_height: 480
camera_matrix: {rows: 3, cols: 3, data: [627.9, 0, 319.5, 0, 627.9, 239.5, 0, 0, 1]}
distortion_coefficients: {rows: 1, cols: 4, data: [0.001, 0, 0, 0]}
CAMERA
localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
german=(env "LOCPATH=$PWD" LC_ALL=de_DE.UTF-8)
[[ $("${german[@]}" printf %.1f 1) == 1,0 ]]
launch=(gst-launch-1.0 -q filesrc location=table.mkv ! decodebin ! handtracker ! photracker "model=$toys" camera=camera.yaml ! trackjson ! fdsink)
cmp <("${launch[@]}") <("${german[@]}" "${launch[@]}")
track=(tangible track -q table.mkv --objects "$toys" --camera camera.yaml -f csv)
"${track[@]}" >plain.csv
grep -q house plain.csv
"${german[@]}" "${track[@]}" | cmp - plain.csv

echo "A label stays text"
label='=1+1,"<b>é&%s\n'
printf 'v 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >"$label.OBJ"
tangible train-objects "$label.OBJ" --effort 0.001 -o kept.pho &>log
shown=(gst-launch-1.0 -q tracktestsrc pattern=table model=kept.pho truth=true num-buffers=1 ! trackoverlay ! trackjson ! fdsink)
"${shown[@]}" >labelled.jsonl
jq -e --arg wanted "$label" '.objects[0].label == $wanted' labelled.jsonl
tangible plot labelled.jsonl -o labelled.svg
/usr/bin/python3 -c 'import xml.dom.minidom as xml; xml.parse("labelled.svg")'

echo "What is past a limit is refused at once"
cp kept.pho earlier.pho
# The sanitizers reserve more addresses than any cap allows.
capped() (ulimit -t 10 && { [[ -v ASAN_OPTIONS ]] || ulimit -d 600000; } && "$@")
truncate -s 600M huge.pho huge.obj huge.csv huge.json
fails_with 'huge.pho: larger than the limit' capped tangible track table.mkv --objects huge.pho
fails_with 'huge.json: larger than the limit' capped tangible track table.mkv --objects kept.pho --camera huge.json
fails_with 'huge.csv: larger than the limit' capped tangible plot huge.csv -o a.png
for file in huge.obj huge.csv; do
  fails_with "$file: larger than the limit" capped tangible train-objects $file -o kept.pho
done
views() { echo file,label,qx,qy,qz,qw && seq "$1" | sed "s/.*/$2,0,0,0,1/"; }
views 1500000 a.png,a >many.csv
fails_with 'many.csv: has more than 50000 views' capped tangible train-objects many.csv -o kept.pho
views 257 'a.png,&' >labels.csv
fails_with 'from 1 to 256 objects' capped tangible train-objects labels.csv -o kept.pho
printf 'P6 30000 30000 255\n' >vast.ppm
views 1 vast.ppm,house >vast.csv
fails_with 'vast.ppm: the image is too large' capped tangible test-views "$toys" vast.csv

echo "A full disk leaves the earlier output whole"
echo '{"frame":0,"pts": made-by-gst-tangible' | tee kept.{jsonl,webm,png,pdf} >earlier
fails_with 'kept.pho: ' with_little_room tangible remove-objects "$toys" house -o kept.pho
fails_with 'kept.pho: ' with_little_room tangible train-objects "$label.OBJ" --effort 0.001 -o kept.pho
fails_with 'kept.jsonl: ' with_little_room tangible track table.mkv --objects "$toys" -o kept.jsonl
fails_with 'kept.webm' with_little_room tangible track table.mkv -o kept.webm
fails_with 'kept.png: ' with_little_room tangible plot plain.csv -o kept.png
fails_with 'kept.pdf: ' with_little_room tangible board -o kept.pdf

echo "So do Ctrl-C and a kill"
set -m # or background jobs would ignore SIGINT
for signal in INT KILL; do
  : >log
  tangible add-objects kept.pho "$label.OBJ" --features learned --effort 0.2 &>log &
  await grep -q 'Painting tables' log
  kill "-$signal" $!
  if wait $!; then exit 1; fi
done
cmp kept.pho earlier.pho
for file in kept.{jsonl,webm,png,pdf}; do cmp "$file" earlier; done
[[ -z $(find . -name 'kept.*.*') ]]
