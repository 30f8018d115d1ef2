#include "hands/train/samples.hpp"

#include <numbers>

namespace tangible {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float cut_chance = 0.2F;
const Box no_edge(-1e5F, -1e5F, 2e5F, 2e5F);

/// Hands mostly point upwards, for head cameras and webcams alike.
float random_angle(const Picture& picture, Random& random) {
  if (picture.is_cutout())
    return random.chance(0.2F) ? random.around_zero(pi) : random.normal(0.65F);
  return random.normal(0.3F) + (random.chance(0.25F) ? pi / 2 * random.below(4) : 0);
}

Warp random_turn(const Picture& picture, Point pivot, Random& random) {
  const float angle = random_angle(picture, random);
  const bool mirror = random.chance(0.5F);
  return Warp::about(pivot, {}, 1, angle, mirror, random.log_uniform(0.9F, 1.11F));
}

/// A frame whose edge on one side passes through or near the box.
Box random_frame(const Box& box, Random& random) {
  if (!random.chance(cut_chance)) return no_edge;
  const float depth = random.uniform(-0.3F, 0.42F);
  const int side = random.below(6);
  if (side == 0) return {Point(box.x + depth * box.width, no_edge.y), no_edge.br()};
  if (side == 1) return {Point(no_edge.x, box.y + depth * box.height), no_edge.br()};
  if (side == 2) return {no_edge.tl(), Point(box.br().x - depth * box.width, no_edge.br().y)};
  return {no_edge.tl(), Point(no_edge.br().x, box.br().y - depth * box.height)};
}

/// `frame` and `proposal` are in the coordinates that `turn` leads to.
Sample shoot(const Corpus& corpus, const Picture& picture, const Warp& turn, const Box& frame,
             const Box& proposal, PatchShape shape, Random& random) {
  const cv::Size size(shape.side, shape.side);
  const float scale = shape.hand_side / longer_side(proposal);
  const Point shift = centre(bounds_of(size)) - centre(proposal) * scale;
  const Warp warp = turn.then(scale, shift);
  Sample patch;
  if (picture.is_cutout()) {
    patch.image = corpus.backdrop(size, random);
    paste(warp.render(picture, size), patch.image, random);
  } else {
    patch.image = warp.render(picture, size);
  }
  degrade(patch.image, 1, random);
  const Box edge = scaled(frame, scale) + shift;
  cut_to_frame(patch.image, edge);
  for (std::size_t index = 0; index < picture.hands.size(); ++index) {
    if (const Box hand = warp.hand(picture, index) & edge; !hand.empty())
      patch.hands.push_back(hand);
  }
  return patch;
}

}  // namespace

float miss_distance(const Box& proposal, const Box& hand) {
  constexpr float shift_tolerance = 0.27F;
  constexpr float octave_tolerance = 0.6F;
  const float shift =
      length(centre(hand) - centre(proposal)) / std::max(longer_side(hand), longer_side(proposal));
  return std::hypot(shift / shift_tolerance,
                    std::log2(longer_side(proposal) / longer_side(hand)) / octave_tolerance);
}

bool misses_all(const Box& proposal, const std::vector<Box>& hands) {
  return std::ranges::all_of(hands,
                             [&](const Box& hand) { return miss_distance(proposal, hand) > 2; });
}

Sample hand_patch(const Corpus& corpus, PatchShape shape, Jitter jitter, Random& random) {
  const Picture& picture =
      random.chance(0.5F) ? corpus.pick_cutout(random) : corpus.pick_labelled(random);
  const int index = random.below(picture.hands.size());
  const Warp turn = random_turn(picture, centre(picture.hands[index]), random);
  const Box whole = turn.hand(picture, index);
  const Box frame = random_frame(whole, random);
  const Box hand = whole & frame;
  const Point shift{random.normal(jitter.shift), random.normal(jitter.shift)};
  const Box proposal = square_around(centre(hand) + shift * longer_side(hand),
                                     longer_side(hand) * std::exp2(random.normal(jitter.octaves)));
  return shoot(corpus, picture, turn, frame, proposal, shape, random);
}

Sample near_miss_patch(const Corpus& corpus, PatchShape shape, Random& random) {
  const Picture* picture = &corpus.pick_labelled(random);
  if (!picture->all_hands_labelled || random.chance(0.65F)) picture = &corpus.pick_cutout(random);
  const Box& hand = random.pick(picture->hands);
  const float side = longer_side(hand);
  // A cut-out's arm runs straight down from its hand.
  const Point away = picture->is_cutout() ? Point{random.normal(0.2F), random.uniform(0, 1.7F)}
                                          : Point{random.normal(0.6F), 0.3F + random.normal(0.6F)};
  const Box box = square_around(centre(hand) + away * side, side * random.log_uniform(0.35F, 1.5F));
  return patch_at(corpus, {picture, box}, shape, random);
}

Sample patch_at(const Corpus& corpus, const Place& place, PatchShape shape, Random& random) {
  const Warp turn = random_turn(*place.picture, centre(place.box), random);
  const Point shift{random.normal(0.1F), random.normal(0.1F)};
  const Box proposal =
      square_around(shift * place.box.width, place.box.width * std::exp2(random.normal(0.22F)));
  return shoot(corpus, *place.picture, turn, random_frame(proposal, random), proposal, shape,
               random);
}

Sample random_scene(const Corpus& corpus, Random& random) {
  const Picture& photo = corpus.pick_searchable(random);
  const float zoom = std::min(random.log_uniform(0.6F, 1.3F),
                              400.0F / std::max(photo.size().width, photo.size().height));
  const auto rounded = [&](int side) { return 16 * std::max(3, cvFloor(side * zoom / 16)); };
  const cv::Size size(rounded(photo.size().width), rounded(photo.size().height));
  const Warp warp = random_turn(photo, centre(bounds_of(photo.size())), random)
                        .then(zoom, centre(bounds_of(size)));
  Sample scene{warp.render(photo, size), {}};
  for (std::size_t index = 0; index < photo.hands.size(); ++index)
    scene.hands.push_back(warp.hand(photo, index));
  if (photo.hands.empty() && random.chance(0.4F)) {
    const Picture& cutout = corpus.pick_cutout(random);
    const Point place{random.uniform(0.2F, 0.8F) * size.width,
                      random.uniform(0.2F, 0.8F) * size.height};
    const Warp placed = random_turn(cutout, centre(cutout.hands[0]), random)
                            .then(random.log_uniform(30, 90) / longer_side(cutout.hands[0]), place);
    paste(placed.render(cutout, size), scene.image, random);
    scene.hands.push_back(placed.hand(cutout, 0));
  }
  degrade(scene.image, 1, random);
  return scene;
}

}  // namespace tangible
