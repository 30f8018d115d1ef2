#pragma once

#include <vector>

#include "objects/pose/aligner.hpp"
#include "objects/search/view_search.hpp"

namespace tangible {

/// Says which object fills a box of a picture, by searching and aligning as the tracker does.
class MeshRecogniser {
 public:
  struct Seen {
    const KnownObject* object;
    Matrix3 rotation;  ///< in a camera that looks straight at it
    float log_odds;
  };

  /// The objects must outlive this.
  explicit MeshRecogniser(std::span<const KnownObject> objects)
      : objects_(objects), search_(objects) {}

  /// Likeliest first.
  std::vector<Seen> look(const cv::Mat3b& rgb, const Box& box);
  /// Another object that most pictures of this one would pass for, or null.
  const KnownObject* lookalike_of(const KnownObject& object);

 private:
  std::span<const KnownObject> objects_;
  ViewSearch search_;
  Aligner aligner_;
};

}  // namespace tangible
