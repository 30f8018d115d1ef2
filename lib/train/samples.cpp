#include "train/samples.hpp"

#include <numbers>

#include "image/paint.hpp"

namespace tangible {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
const Box no_edge(-1e5F, -1e5F, 2e5F, 2e5F);

Warp random_turn(const Corpus& corpus, const Picture& picture, Point pivot, Random& random) {
  const Corpus::Variety& variety = corpus.variety;
  float angle = random.normal(picture.is_cutout() ? 0.65F : variety.photo_tilt);
  if (picture.is_cutout() && random.chance(variety.cutout_tumble)) angle = random.around_zero(pi);
  if (!picture.is_cutout() && random.chance(variety.photo_tumble))
    angle += pi / 2 * random.below(4);
  const bool mirror = variety.mirror && random.chance(0.5F);
  const float stretch = std::exp(random.around_zero(variety.stretch));
  return Warp::about(pivot, {}, 1, angle, mirror, stretch);
}

/// Lays a cut-out of `size` proposal sides over the proposal's rim, its top towards the middle.
void lay_at_rim(const Picture& cutout, PatchShape shape, float size, cv::Mat3b& image,
                Random& random) {
  const float angle = random.around_zero(pi);
  const Point outwards(-std::sin(angle), std::cos(angle));
  const Point place = centre(shape.proposal()) +
                      outwards * (shape.target_side * (0.45F * size + random.uniform(0.1F, 0.5F)));
  const float scale = shape.target_side * size / longer_side(cutout.boxes[0]);
  composite(
      Warp::about(centre(cutout.boxes[0]), place, scale, angle, false).render(cutout, image.size()),
      image);
}

/// A frame whose edge on one side passes through or near the box.
Box random_frame(const Corpus& corpus, const Box& box, Random& random) {
  if (!random.chance(corpus.variety.cut_chance)) return no_edge;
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
  const float scale = shape.target_side / longer_side(proposal);
  const Point shift = centre(bounds_of(size)) - centre(proposal) * scale;
  const Warp warp = turn.then(scale, shift);
  Sample patch{.picture = &picture, .warp = warp};
  if (picture.is_cutout()) {
    patch.image = corpus.backdrop(size, random);
    for (int count = 0; count < 2 && random.chance(corpus.variety.neighbour_chance); ++count) {
      lay_at_rim(corpus.pick_cutout(random), shape, random.log_uniform(0.3F, 0.9F), patch.image,
                 random);
    }
    paste(warp.render(picture, size), patch.image, random);
  } else {
    patch.image = warp.render(picture, size);
  }
  if (!corpus.distractors.empty() && random.chance(corpus.variety.cover_chance)) {
    const Picture& hand = random.pick(corpus.distractors);
    lay_at_rim(hand, shape, random.uniform(0.7F, 1.4F), patch.image, random);
  }
  degrade(patch.image,
          picture.is_cutout() ? corpus.variety.cutout_light : corpus.variety.photo_light, random);
  if (corpus.variety.grey_chance > 0 && random.chance(corpus.variety.grey_chance))
    drain_colour(patch.image);
  const Box edge = scaled(frame, scale) + shift;
  cut_to_frame(patch.image, edge);
  for (std::size_t index = 0; index < picture.boxes.size(); ++index) {
    patch.boxes.push_back(warp.box(picture, index) & edge);
  }
  return patch;
}

}  // namespace

float miss_distance(const Box& proposal, const Box& target) {
  if (target.empty()) return INFINITY;
  constexpr float shift_tolerance = 0.27F;
  constexpr float octave_tolerance = 0.6F;
  const float shift = length(centre(target) - centre(proposal)) /
                      std::max(longer_side(target), longer_side(proposal));
  return std::hypot(shift / shift_tolerance,
                    std::log2(longer_side(proposal) / longer_side(target)) / octave_tolerance);
}

bool misses_all(const Box& proposal, const std::vector<Box>& boxes) {
  return std::ranges::all_of(
      boxes, [&](const Box& target) { return miss_distance(proposal, target) > 2; });
}

Sample target_patch(const Corpus& corpus, PatchShape shape, Jitter jitter, Random& random) {
  const Picture& picture = corpus.pick_target(random);
  const int index = random.below(picture.boxes.size());
  const Warp turn = random_turn(corpus, picture, centre(picture.boxes[index]), random);
  const Box whole = turn.box(picture, index);
  const Box frame = random_frame(corpus, whole, random);
  const Box target = whole & frame;
  const Point shift{random.normal(jitter.shift), random.normal(jitter.shift)};
  const Box proposal =
      square_around(centre(target) + shift * longer_side(target),
                    longer_side(target) * std::exp2(random.normal(jitter.octaves)));
  return shoot(corpus, picture, turn, frame, proposal, shape, random);
}

Sample near_miss_patch(const Corpus& corpus, PatchShape shape, Random& random) {
  const Picture* picture = &corpus.pick_target(random);
  if (!corpus.rendered_cutouts.empty() && (!picture->all_labelled || random.chance(0.3F)))
    picture = &corpus.pick_cutout(random);
  const Box& target = random.pick(picture->boxes);
  const float side = longer_side(target);
  // A cut-out hand's arm runs straight down.
  const Point away = picture->is_cutout() ? Point{random.normal(0.2F), random.uniform(0, 1.7F)}
                                          : Point{random.normal(0.6F), 0.3F + random.normal(0.6F)};
  const Box box =
      square_around(centre(target) + away * side, side * random.log_uniform(0.35F, 1.5F));
  return patch_at(corpus, {picture, box}, shape, random);
}

Sample patch_at(const Corpus& corpus, const Place& place, PatchShape shape, Random& random) {
  const Warp turn = random_turn(corpus, *place.picture, centre(place.box), random);
  const Point shift{random.normal(0.1F), random.normal(0.1F)};
  const Box proposal =
      square_around(shift * place.box.width, place.box.width * std::exp2(random.normal(0.22F)));
  return shoot(corpus, *place.picture, turn, random_frame(corpus, proposal, random), proposal,
               shape, random);
}

Sample random_scene(const Corpus& corpus, Random& random) {
  const Picture& photo = corpus.pick_searchable(random);
  const float zoom = std::min(random.log_uniform(0.6F, 1.3F),
                              400.0F / std::max(photo.size().width, photo.size().height));
  const auto rounded = [&](int side) { return 16 * std::max(3, cvFloor(side * zoom / 16)); };
  const cv::Size size(rounded(photo.size().width), rounded(photo.size().height));
  const Warp warp = random_turn(corpus, photo, centre(bounds_of(photo.size())), random)
                        .then(zoom, centre(bounds_of(size)));
  Sample scene{.image = warp.render(photo, size)};
  for (std::size_t index = 0; index < photo.boxes.size(); ++index)
    scene.boxes.push_back(warp.box(photo, index));
  if (photo.boxes.empty() && !corpus.rendered_cutouts.empty() && random.chance(0.4F)) {
    const Picture& cutout = corpus.pick_cutout(random);
    const Point place{random.uniform(0.2F, 0.8F) * size.width,
                      random.uniform(0.2F, 0.8F) * size.height};
    const Warp placed = random_turn(corpus, cutout, centre(cutout.boxes[0]), random)
                            .then(random.log_uniform(30, 90) / longer_side(cutout.boxes[0]), place);
    paste(placed.render(cutout, size), scene.image, random);
    scene.boxes.push_back(placed.box(cutout, 0));
  }
  degrade(scene.image, 1, random);
  if (corpus.variety.grey_chance > 0 && random.chance(corpus.variety.grey_chance))
    drain_colour(scene.image);
  return scene;
}

}  // namespace tangible
