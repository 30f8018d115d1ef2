# Scores gestures. The input is a list of {truth, found}, each the lines of one run.
def swipes: [to_entries[] | .key as $frame | .value.hands[] | select(.swipe) | {$frame, swipe}];
def strokes: swipes | reduce .[] as $one ([]; if .[-1].last == $one.frame - 1 then .[-1].last += 1
  else . + [{swipe: $one.swipe, first: $one.frame, last: $one.frame}] end);
def share: (map(select(.)) | length) / length * 1000 | round / 1000;

[.[] | .found as $found | .truth | to_entries[] | select(.value.hands[0].gesture)
  | {truth: .value.hands[0].gesture, found: $found[.key].hands[0].gesture}] as $frames
| [.[] | (.found | swipes) as $found | (.truth | strokes) as $strokes
  | {strokes: ($strokes | length), reported: ($found | length), right: ([$strokes[] | . as $stroke
      | select(any($found[]; .swipe == $stroke.swipe and .frame >= $stroke.first and .frame <= $stroke.last + 6))] | length)}] as $runs
| {postures: ($frames | group_by(.truth) | map({(.[0].truth): (map(.truth == .found) | share)}) | add),
   wrong_posture: ($frames | map(.found != null and .truth != .found) | share),
   swipes: ($runs | map(.strokes) | add), found: ($runs | map(.right) | add),
   false: ($runs | map(.reported - .right) | add),
   ids: (map([.found[].hands[].id] | unique | length))}
