# The mean distance between a hand's joints in two runs. The input is a list of {every, found},
# each the lines of one clip. Hands are paired when their centres lie within half a hand.
[.[] | [.every, .found] | transpose[] | .[1].hands as $found | .[0].hands[] | select(.joints) | . as $hand
  | (.box[2:] | max) as $size
  | $found | map(select(.joints)) | min_by(hypot(.x - $hand.x; .y - $hand.y))
  | select(. != null and hypot(.x - $hand.x; .y - $hand.y) < $size / 2)
  | [.joints, $hand.joints] | transpose | map(hypot(.[0][0] - .[1][0]; .[0][1] - .[1][1])) | add / length / $size * 100]
| sort | {hands: length, median: .[length / 2 | floor], mean: (add / length), ninth_decile: .[length * 0.9 | floor]}
