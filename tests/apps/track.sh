#!/usr/bin/env bash
# `tangible track` and `tangible plot`. Usage: track.sh BUILD_DIR
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"
unset GST_PLUGIN_PATH # the command finds its own plugin
tangible() { "$build/gst/tangible" "$@"; }
launch() { GST_PLUGIN_PATH=$build/gst gst-launch-1.0 -q "$@"; }
lines() { wc -l <"$1"; }
GST_PLUGIN_PATH=$build/gst film hands.mkv 12 hands
GST_PLUGIN_PATH=$build/gst film table.mkv 8 table

echo "Every format holds the same tracks"
tangible track hands.mkv -o a.jsonl -o a.csv -o a.txt -o a.webm -o a.mp4 2>log
grep -q '100%' log
[[ $(lines a.jsonl) == 12 && $(jq -s 'last.hands | length' a.jsonl) == 2 ]]
tangible track -q hands.mkv | cmp - a.jsonl
jq -r '.frame as $frame | .hands[] | [$frame, .id, .box[]] | map(. * 10 | round) | join(" ")' a.jsonl >wanted
awk -F, 'NR > 1 {print $1 * 10, $6 * 10, $8 * 10, $9 * 10, $10 * 10, $11 * 10}' a.csv | cmp - wanted
awk -F, '{print $1 * 10 - 10, $2 * 10, $3 * 10 - 10, $4 * 10 - 10, $5 * 10, $6 * 10}' a.txt | cmp - wanted
for video in a.webm a.mp4; do
  tangible track -q $video | jq -se 'length == 12 and (last.pts - 11 / 30 | fabs) < 0.01'
done
[[ $(tangible track -q --frames 5 "file://$PWD/hands.mkv" | wc -l) == 5 ]]
tangible track -q <(cat hands.mkv) | cmp - a.jsonl

echo "A window costs the files no frames"
DISPLAY=unused GST_PLUGIN_FEATURE_RANK=fakevideosink:MAX tangible track -q hands.mkv --show -o shown.jsonl -o shown.webm
cmp shown.jsonl a.jsonl

echo "Objects, alone or with hands"
tangible track -q table.mkv --objects "$toys" 2>log | jq -se 'last | .objects[0].label and (has("hands") | not)'
grep -q 'no camera file' log
tangible track -q table.mkv --objects "$toys" --hands 2>log | jq -se 'last | .objects[0].label and .hands'

echo "The command has the trackers' settings, and gives the elements' results"
same_results() {
  tangible track -q "$1" "${@:3}" -o same.jsonl -o same.csv 2>/dev/null
  read -ra tracker <<<"$2"
  for output in trackjson:jsonl trackcsv:csv; do
    launch filesrc location="$1" ! decodebin ! "${tracker[@]}" ! "${output%:*}" ! filesink location="wanted.${output#*:}" >/dev/null
  done
  grep -q '"id"' same.jsonl && cmp same.jsonl wanted.jsonl && cmp same.csv wanted.csv
}
model=$build/lib/models/hands.model
same_results hands.mkv "handtracker effort=0.5 max-hands=1 model=$model" --effort 0.5 --max-hands 1 --hand-model "$model"
same_results table.mkv "photracker model=$toys refine=false pointer-reach=0" --objects "$toys" --no-refine --pointer-reach 0
fails_with 'absent.model: No such' tangible track -q hands.mkv --hand-model absent.model
fails_with 'palm_detection_lite' tangible track -q hands.mkv --engine neural --networks absent

echo "The log says why hands begin"
GST_DEBUG='tangible*:5' tangible track -q hands.mkv --engine classic --max-hands 1 >/dev/null 2>log
grep -q 'hand 1 at .* is tracked: the detector sees it' log
grep -q 'a possible hand at .* is tentative: the detector offers it' log

echo "Photos of any size are judged one by one, in the order of their names"
mkdir photos
launch tracktestsrc pattern=table num-buffers=1 ! videoconvert ! video/x-raw,format=RGB,width=801,height=451 ! pngenc ! filesink location=photos/b.PNG
launch videotestsrc num-buffers=1 ! jpegenc ! filesink location=photos/a.jpg
echo notes >photos/notes.txt
GST_DEBUG='tangible*:5' tangible track -q --stills photos/ --objects "$toys" -o '{name}.jsonl' 2>log
jq -se 'map([.frame, .width, (.objects | length)]) == [[0, 320, 0], [1, 801, 4]]' photos.jsonl
grep -q 'house [0-9] is found' log
grep -q 'refused .*: looks unlike the picture' log
echo broken >photos/c.jpg
fails_with 'c.jpg: ' tangible track -q --stills photos --objects "$toys" -o broken.jsonl
[[ ! -e broken.jsonl ]]

echo "A phone's video comes out upright, and its sound is ignored"
launch qtmux name=mux ! filesink location=phone.mov audiotestsrc num-buffers=10 ! mux. \
  filesrc location=hands.mkv ! decodebin ! videoflip video-direction=90l ! jpegenc quality=92 ! mux.
# qtmux cannot write the matrix by which phones say "turn this clockwise".
perl -0777 -i -pe 's/(tkhd.{40}).{20}/$1 . pack("l>5", 0, 65536, 0, -65536, 0)/gse' phone.mov
tangible track -q phone.mov | jq -se --slurpfile upright a.jsonl \
  'last | .width == 640 and (([.hands[].x] | min) - ([$upright[-1].hands[].x] | min) | fabs) < 10'

echo "Several inputs, of which one is bad"
odd_name='é "b" ! {name}'
cp hands.mkv "$odd_name.mkv"
echo text >bad.mp4
fails_with '1 of 3 inputs' tangible track hands.mkv bad.mp4 "$odd_name.mkv" -o many/ -o '{name}.csv'
grep -q 'bad.mp4: ' log
cmp many/hands.jsonl a.jsonl
cmp "many/$odd_name.jsonl" a.jsonl
cmp "$odd_name.csv" a.csv
[[ ! -e many/bad.jsonl ]]

echo "Faults are named, and leave earlier output whole"
launch audiotestsrc num-buffers=2 ! wavenc ! filesink location=sound.wav
cp a.csv kept.csv
fails_with 'absent.mp4: No such file' tangible track absent.mp4 -o kept.csv
fails_with 'sound.wav: holds no video' tangible track sound.wav -o kept.csv
fails_with 'absent.pho: No such file' tangible track hands.mkv --objects absent.pho -o kept.csv
fails_with 'a.doc: the name must end in' tangible track hands.mkv -o a.doc
fails_with 'hands.mkv: is an input' tangible track hands.mkv -o ./hands.mkv
fails_with 'kept.csv: would be written twice' tangible track hands.mkv table.mkv -o kept.csv
fails_with 'absent/a.csv: cannot write' tangible track hands.mkv -o absent/a.csv
fails_with 'no display' env -u DISPLAY -u WAYLAND_DISPLAY "$build/gst/tangible" track hands.mkv --show
print_to_full_disk() { tangible track hands.mkv >/dev/full; }
fails_with 'standard output: No space left' print_to_full_disk

echo "So does an interruption"
launch videotestsrc num-buffers=5000 ! video/x-raw,width=16,height=16 ! jpegenc ! matroskamux ! filesink location=long.mkv
"$build/gst/tangible" track -q long.mkv -o kept.csv -o - >printed 2>log &
await test -s printed
kill -INT $!
if wait $!; then exit 1; fi
cmp kept.csv a.csv
[[ -z $(find . -name '*.part-*') ]]

echo "Plots"
tangible plot a.jsonl -o lines.png
tangible plot a.csv -o table.png
cmp lines.png table.png
{ printf '\xEF\xBB\xBF' && sed 'y/,./;,/; 2s/hand/Hand/; s/$/\r/' a.csv && echo ';;;'; } >spreadsheet.CSV
tangible plot spreadsheet.CSV -o table.png
cmp lines.png table.png
head -6 a.jsonl >half.jsonl
tangible plot half.jsonl -o half.png
if cmp -s half.png lines.png; then exit 1; fi
tangible plot a.txt -o mot.svg
tangible plot a.txt -o mot.pdf
grep -q '<svg' mot.svg
grep -q '^%PDF' mot.pdf
echo '{"frame":' >>half.jsonl
fails_with 'half.jsonl: line 7' tangible plot half.jsonl -o a.png
head -n 1 a.csv >empty.csv
fails_with 'empty.csv: holds no hands or objects' tangible plot empty.csv -o a.png
fails_with 'a.gif: the name must end in' tangible plot a.jsonl -o a.gif
