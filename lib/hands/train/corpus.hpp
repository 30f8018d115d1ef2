#pragma once

#include <filesystem>
#include <vector>

#include "core/progress.hpp"
#include "hands/train/augment.hpp"

namespace tangible {

struct TrainingSources {
  using Paths = std::vector<std::filesystem::path>;

  Paths datasets;
  Paths partial_datasets;  ///< in which some hands have no box
  Paths negatives;
  Paths faces;
  Paths cutouts;
};

/// Every picture that training draws from.
struct Corpus {
  static constexpr std::size_t max_images = 20000;

  /// Reads the sources, and renders `rendered_count` hands. Throws FileError.
  static Corpus load(const TrainingSources& sources, int rendered_count, const Progress& progress);

  /// A photo with at least one hand. Small sets get more than their share, since each set brings
  /// its own people and places.
  [[nodiscard]] const Picture& pick_labelled(Random& random) const;
  [[nodiscard]] const Picture& pick_cutout(Random& random) const;
  /// A photo with no unlabelled hand in it.
  [[nodiscard]] const Picture& pick_searchable(Random& random) const;
  /// A photo or collage with no hand.
  [[nodiscard]] const Picture& pick_empty(Random& random) const;
  /// A random part of one.
  [[nodiscard]] cv::Mat3b backdrop(cv::Size size, Random& random) const;

  std::vector<std::vector<Picture>> sets;
  std::vector<float> set_weights;
  std::vector<Picture> negatives;
  std::vector<Picture> collages;
  std::vector<Picture> faces;
  std::vector<Picture> real_cutouts;
  std::vector<Picture> rendered_cutouts;
};

}  // namespace tangible
