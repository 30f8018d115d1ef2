#pragma once

#include <vector>

#include "core/progress.hpp"
#include "train/augment.hpp"

namespace tangible {

/// Every picture that training draws from.
struct Corpus {
  /// How far samples are varied. The defaults suit hands, which mostly point upwards.
  struct Variety {
    bool mirror = true;
    float stretch = 0.1F;
    float cutout_tumble = 0.2F;  ///< the share of cut-outs that are turned to any angle
    float photo_tumble = 0.25F;  ///< the share of photos that get quarter turns
    float photo_tilt = 0.3F;     ///< radians
    float photo_light = 1;       ///< as `degrade` takes it
    float cutout_light = 1;
    float collage_share = 0.4F;
    float neighbour_chance = 0;  ///< of another target lying at the rim of a pasted one
    float cover_chance = 0.25F;  ///< of a distractor lying over a patch
    float cut_chance = 0.2F;     ///< of the frame's edge passing through or near a target
    float grey_chance = 0;
  };

  /// Needs the negatives.
  void add_collages(int count, const Progress& progress);

  /// A photo or cut-out with a target.
  [[nodiscard]] const Picture& pick_target(Random& random) const;
  /// A photo with at least one target. Small sets get more than their share, since each set brings
  /// its own people and places.
  [[nodiscard]] const Picture& pick_labelled(Random& random) const;
  [[nodiscard]] const Picture& pick_cutout(Random& random) const;
  /// A photo with no unlabelled target in it.
  [[nodiscard]] const Picture& pick_searchable(Random& random) const;
  /// A photo or collage with no target.
  [[nodiscard]] const Picture& pick_empty(Random& random) const;
  /// A random part of one.
  [[nodiscard]] cv::Mat3b backdrop(cv::Size size, Random& random) const;

  Variety variety;
  std::vector<std::vector<Picture>> sets;
  std::vector<float> set_weights;
  std::vector<Picture> negatives;
  std::vector<Picture> collages;
  std::vector<Picture> faces;
  std::vector<Picture> real_cutouts;
  std::vector<Picture> rendered_cutouts;
  std::vector<Picture> distractors;  ///< cut-outs that are no targets, and may cover one
};

/// A count that grows with the effort that the user asks for.
inline int scaled_count(int full, double effort, int least) {
  return std::max(least, cvRound(full * effort));
}

}  // namespace tangible
