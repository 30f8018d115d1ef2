#include <opencv2/imgproc.hpp>

#include "core/parallel.hpp"
#include "hands/train/train_hands.hpp"
#include "image/paint.hpp"
#include "learn/booster.hpp"
#include "learn/kmeans.hpp"
#include "scene/table_top.hpp"

namespace tangible {
namespace {

constexpr int lighting_count = 8;
constexpr int trees_per_forest = 32;
/// About a fifth of a usual frame is skin.
constexpr Booster::Settings boosting{.feature_share = 1, .shrinkage = 0.5F, .negative_odds = 4};
constexpr int pixels_per_class = 24;
/// The share of other lightings' frames that a forest also sees, to stay sane between conditions.
constexpr float foreign_share = 0.15F;
const cv::Size frame_size(192, 144);

/// Rows of features, drawn from one frame.
struct FrameSamples {
  Lighting lighting;
  cv::Mat1b skin;
  cv::Mat1b other;
};

struct LabelledFrame {
  cv::Mat3b image;
  cv::Mat1b skin;
};

LabelledFrame photographed(const Picture& photo, Random& random) {
  const float scale = std::max(static_cast<float>(frame_size.width) / photo.size().width,
                               static_cast<float>(frame_size.height) / photo.size().height);
  const Warp warp = Warp::about(centre(bounds_of(photo.size())), centre(bounds_of(frame_size)),
                                scale * random.uniform(1, 1.3F), 0, random.chance(0.5F));
  return {warp.render(photo, frame_size), photo.skin.empty() ? cv::Mat1b(frame_size, is_not_skin)
                                                             : warp.render_skin(photo, frame_size)};
}

LabelledFrame pasted(const Corpus& corpus, Random& random) {
  LabelledFrame frame = photographed(random.pick(corpus.negatives), random);
  if (random.chance(0.4F)) {  // a large plain surface, such as a table, a wall or a shirt
    frame.image =
        frame.image * 0.15 + paint_table_top(frame_size, Random(random.below(1 << 30))) * 0.85;
  }
  if (random.chance(0.3F))
    frame.image *= random.uniform(0.1F, 0.6F);  // a dark room behind a lit hand
  const Picture& cutout = corpus.pick_cutout(random);
  const Point place{random.uniform(0.3F, 0.7F) * frame_size.width,
                    random.uniform(0.3F, 0.6F) * frame_size.height};
  const float scale = random.log_uniform(30, 140) / longer_side(cutout.boxes[0]);
  const Warp warp = Warp::about(centre(cutout.boxes[0]), place, scale, random.normal(0.7F), false);
  const cv::Mat4b hand = warp.render(cutout, frame_size);
  composite(hand, frame.image);
  cv::Mat1b alpha;
  cv::extractChannel(hand, alpha, 3);
  frame.skin.setTo(is_skin, (alpha > 127) & (warp.render_skin(cutout, frame_size) > maybe_skin));
  return frame;
}

LabelledFrame random_frame(const Corpus& corpus, Random& random) {
  const float draw = random.uniform(0, 1);
  if (draw < 0.35F) return pasted(corpus, random);
  if (draw < 0.45F) return photographed(random.pick(corpus.negatives), random);
  if (draw < 0.6F && !corpus.faces.empty()) return photographed(random.pick(corpus.faces), random);
  return photographed(corpus.pick_labelled(random), random);
}

/// `features` has a row for each feature of each row.
cv::Mat1b draw_pixels(const cv::Mat1b& features, const cv::Mat1b& chosen, Random& random) {
  std::vector<cv::Point> pixels;
  cv::findNonZero(chosen, pixels);
  cv::Mat1b rows(std::min(pixels_per_class, static_cast<int>(pixels.size())), SkinFeatures::count);
  for (int row = 0; row < rows.rows; ++row) {
    const cv::Point pixel = random.pick(pixels);
    for (int feature = 0; feature < rows.cols; ++feature)
      rows(row, feature) = features(pixel.y * SkinFeatures::count + feature, pixel.x);
  }
  return rows;
}

FrameSamples sample_frame(const Corpus& corpus, Random random) {
  LabelledFrame frame = random_frame(corpus, random);
  degrade(frame.image, 0.4F, random);
  thread_local FrameReader reader;
  thread_local WorkingImage image;
  thread_local SkinFeatures describer;
  reader.read(view_of_rgb(frame.image), frame_size, image);
  cv::Mat1b features;
  describer.describe(image,
                     [&](int, const Plane<std::uint8_t>& row) { features.push_back(row.mat()); });
  cv::Mat1b labels;
  cv::resize(frame.skin, labels, image.levels[skin_level].size(), 0, 0, cv::INTER_AREA);
  return {lighting_of(image), draw_pixels(features, labels > 190, random),
          draw_pixels(features, labels < 65, random)};
}

}  // namespace

SkinModel train_skin(const Corpus& corpus, double effort, const Progress& progress) {
  const auto frames = parallel_map(
      scaled_count(14000, effort, 200),
      [&](int index) { return sample_frame(corpus, Random(2, index)); },
      [&](double done) { progress("Sampling skin", done); });
  std::vector<Lighting> lightings(frames.size());
  std::ranges::transform(frames, lightings.begin(), &FrameSamples::lighting);
  const auto conditions =
      kmeans(lightings, {lightings.begin(), lightings.begin() + lighting_count}, 20);

  SkinModel model;
  for (int condition = 0; condition < lighting_count; ++condition) {
    Random random(3, condition);
    cv::Mat1b skin;
    cv::Mat1b other;
    for (std::size_t index = 0; index < frames.size(); ++index) {
      if (conditions.labels[index] != condition && !random.chance(foreign_share)) continue;
      skin.push_back(frames[index].skin);
      other.push_back(frames[index].other);
    }
    Booster booster(skin, other, boosting, random);
    auto& forest = model.forests.emplace_back(SkinModel::Forest{conditions.centres[condition], {}});
    while (forest.trees.size() < trees_per_forest)
      forest.trees.push_back(booster.grow_level_tree());
    progress("Growing skin forests", (condition + 1.0) / lighting_count);
  }
  return model;
}

}  // namespace tangible
