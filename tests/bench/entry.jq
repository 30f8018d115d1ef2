# How many frames after the peer each hand that it newly finds is first reported. The input is a
# list of {peer, found}, each the lines of one clip. A hand that is never reported counts as 30.
def holds($hand): .box as [$x, $y, $w, $h] | $hand.x >= $x and $hand.x <= $x + $w and $hand.y >= $y and $hand.y <= $y + $h;

[.[] | .found as $found | .peer as $peer
  | [$peer[] | .frame as $frame | .hands[] | . + {$frame}] | group_by(.id)[] | select(length >= 6) | .[0] as $first
  # Not a hand that the peer had a moment ago and dropped.
  | select(any($peer[([$first.frame - 10, 0] | max):$first.frame][].hands[]; holds($first)) | not)
  | (first(.[] | . as $hand | select(any($found[$hand.frame].hands[]; holds($hand))) | .frame - $first.frame) // 30)]
| sort | {entries: length, median: .[length / 2 | floor], all: .}
