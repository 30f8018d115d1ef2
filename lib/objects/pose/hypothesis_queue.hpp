#pragma once

#include <optional>
#include <vector>

#include "objects/object_model.hpp"
#include "objects/objects.hpp"

namespace tangible {

/// A hypothesis, as a pose before one camera.
struct PoseHypothesis {
  /// Whether aligning the one would lead where aligning the other did.
  [[nodiscard]] bool is_near(const KnownObject& other, const Pose& other_pose) const;

  const KnownObject* object;
  Pose pose;
  float breadth;
  float evidence;
  double time;
};

/// Keeps the search's hypotheses until there is time to check them, and remembers which failed.
class HypothesisQueue {
 public:
  /// The objects must outlive this.
  void add(std::span<const Hypothesis> hypotheses, std::span<const KnownObject> objects,
           const Camera& camera, cv::Size analysis, double time);
  /// The likeliest that is not like one that was lately taken.
  std::optional<PoseHypothesis> take(float least_evidence);

 private:
  std::vector<PoseHypothesis> waiting_;
  std::vector<PoseHypothesis> taken_;
};

}  // namespace tangible
