#include "hands/skin/skin_learner.hpp"

#include "hands/skin/skin_segmenter.hpp"
#include "learn/logistic.hpp"

namespace tangible {
namespace {

constexpr float memory_seconds = 5;
constexpr float lessons_to_trust = 2;
constexpr float least_lessons = 0.05F;
/// A share of the pixels that is too small to tell anything.
constexpr float rare_share = 0.001F;
constexpr float background_weight = 3;
constexpr float confidence = 1.6F;
/// Corrections run in steps of this many log-odds, up to `most_steps` either way.
constexpr float step_size = 0.5F;
constexpr int most_steps = 14;
constexpr int most_steps_down = 4;

/// Finer in hue than in brightness.
int bin_at(const ColourPlanes& image, int x, int y) {
  const int green = image.rgb[1][y][x];
  const auto tint = [&](int colour) {
    return std::clamp(image.rgb[colour][y][x] - green + 96, 0, 191) / 12;
  };
  return image.luma[y][x] / 32 * 256 + tint(0) * 16 + tint(2);
}

const cv::Mat1b& corrections() {
  static const cv::Mat1b table = [] {
    cv::Mat1b rows(2 * most_steps + 1, 256);
    for (int row = 0; row < rows.rows; ++row) {
      for (int byte = 0; byte < rows.cols; ++byte) {
        // The forests have never seen a glove, so their "no" must not be final.
        const float odds = log_odds_of(std::clamp(byte / 255.0F, 0.02F, 0.998F));
        rows(row, byte) =
            row == most_steps
                ? byte
                : cvRound(255 * probability_of(odds + step_size * (row - most_steps)));
      }
    }
    return rows;
  }();
  return table;
}

}  // namespace

void SkinLearner::learn(const ColourPlanes& image, std::span<const Skeleton> hands,
                        std::span<const Box> spared) {
  constexpr int samples_per_bone = 8;
  constexpr int background_step = 3;
  const Box picture = bounds_of(image.size());
  const float hand_weight = 1.0F / (hands.size() * Skeleton::joint_count * samples_per_bone);
  for (const Skeleton& hand : hands) {
    for (int joint = 1; joint < Skeleton::joint_count; ++joint) {
      const Point from = hand.joints[Skeleton::parent_of(joint)];
      for (int sample = 0; sample < samples_per_bone; ++sample) {
        const Point place =
            (from + (hand.joints[joint] - from) * sample / samples_per_bone) / Skin::pixel_side;
        if (picture.contains(place))
          hand_[bin_at(image, cvFloor(place.x), cvFloor(place.y))] += hand_weight;
      }
    }
  }
  const float other_weight = background_step * background_step / picture.area();
  for (int y = 1; y < picture.height; y += background_step) {
    for (int x = 1; x < picture.width; x += background_step) {
      const auto holds = [&](const Box& box) {
        return box.contains(Point(x, y) * Skin::pixel_side);
      };
      if (std::ranges::none_of(spared, holds)) other_[bin_at(image, x, y)] += other_weight;
    }
  }
  ++lessons_;

  const float unseen = rare_share * lessons_;
  const float trust = std::min(1.0F, lessons_ / lessons_to_trust) * confidence / step_size;
  for (int bin = 0; bin < bin_count; ++bin) {
    const float ratio = (hand_[bin] + unseen) / (background_weight * other_[bin] + unseen);
    steps_[bin] = most_steps + (ratio == 1 ? 0
                                           : std::clamp(cvRound(trust * std::log(ratio)),
                                                        -most_steps_down, most_steps));
  }
}

void SkinLearner::fade(float seconds) {
  if (lessons_ == 0) return;
  const float kept = lessons_ < least_lessons ? 0 : std::exp(-seconds / memory_seconds);
  lessons_ *= kept;
  for (Histogram* counts : {&hand_, &other_}) {
    for (float& count : *counts) count = count > 1e-6F ? count * kept : 0;
  }
}

void SkinLearner::adapt(const ColourPlanes& image, cv::Mat1b& probability) const {
  if (lessons_ == 0) return;
  const std::uint8_t* table = corrections()[0];
  std::array<std::uint16_t, WorkingImage::max_long_side> bins;
  const int width = probability.cols;
  for (int y = 0; y < probability.rows; ++y) {
    for (int x = 0; x < width; ++x) bins[x] = bin_at(image, x, y);
    std::uint8_t* row = probability[y];
    for (int x = 0; x < width; ++x) row[x] = table[steps_[bins[x]] * 256 + row[x]];
  }
}

}  // namespace tangible
