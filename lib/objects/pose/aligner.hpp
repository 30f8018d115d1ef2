#pragma once

#include "objects/objects.hpp"
#include "objects/pose/edge_search.hpp"
#include "objects/pose/judge.hpp"
#include "objects/pose/keyframe.hpp"

namespace tangible {

/// An object's pose as the picture shows it, and how surely.
struct Fit {
  PoseEstimate estimate;
  std::optional<Contact> contact{};
  Pose free_pose = estimate.pose;  ///< with no regard to the table
  float vote = -INFINITY;          ///< these four are a Comparison's
  float in_view = 0;
  float visible = 0;
  float least_seen = 0;
  float inlier_ratio = 0;  ///< the share of its edges that are where they should be
  float edge_quality = 0;  ///< the mean of those, with 0 for the others
  float step = INFINITY;   ///< how far the last step moved it, in the pixels of its image
};

/// The image that an object is compared by. It is drawn again only when the pose has left it
/// behind.
struct Rendering {
  /// The root mean square of how far its cells lie apart in two poses, in its own pixels.
  [[nodiscard]] float pixels_between(const Pose& a, const Pose& b) const;

  Template drawn{};
  float span = 0;                      ///< that was asked for
  float breadth = 0;                   ///< see visible_breadth(); 0 if it is not known
  std::optional<Keyframe> keyframe{};  ///< whose colours it has, in place of the mesh's
};

/// What an object is followed by between comparisons, and placed exactly by.
struct Outline {
  EdgeModel edges{};
  Tint tint{1, 1, 1};           ///< from the mesh's colours to those in the video
  float best_inlier_ratio = 0;  ///< lately: what it has when nothing covers it
};

Pose pose_from(const Hypothesis& hypothesis, const KnownObject& object, const Camera& camera,
               cv::Size analysis);

/// No more belief than that the pose is roughly right.
PoseEstimate rough_prior(const KnownObject& object, const Pose& pose);

/// Brings an object's mesh into line with a frame, a step at a time.
class Aligner {
 public:
  /// The square root of the area that an object is compared at, in pixels.
  static constexpr float wide_span = 30;
  static constexpr float usual_span = 44;

  /// In the edge model's steps.
  static constexpr int usual_reach = 4;

  /// Both must outlive the calls that follow.
  void look_at(const FrameView& frame, const Camera& camera,
               const std::optional<TablePlane>& table = {}) {
    comparer_.look_at(frame, camera);
    table_ = table;
  }

  /// Compares the mesh at `start` with the frame, and moves it as that says.
  Fit step(const KnownObject& object, const Fit& start, const PoseEstimate& prior, float span,
           Rendering& rendering);
  /// Of the last step, which gave `fit` from `start`.
  Evidence weigh(const KnownObject& object, const Pose& start, const Fit& fit,
                 const Rendering& rendering);

  /// Moves the edges onto the frame's, from up to `reach` of the edge model's steps away, and lays
  /// the object on the table if the picture has nothing against that. `compared` says that `start`
  /// is from the last step(), whose matches then count too.
  Fit polish(const KnownObject& object, const Fit& start, const PoseEstimate& prior, int reach,
             bool compared, Outline& outline);

  /// Over the matches of the last step() or polish().
  [[nodiscard]] PoseSolver solver(const KnownObject& object) const {
    return {matches_, comparer_.camera(), object.shape.middle};
  }
  [[nodiscard]] const Comparer& comparer() const { return comparer_; }
  /// Since the last call, as Budget counts it.
  float take_work() { return std::exchange(work_, 0); }

 private:
  void refresh(const KnownObject& object, const Pose& pose, float span, Rendering& rendering);
  /// The first `kept` matches stay.
  void fit_edges(const KnownObject& object, const Outline& outline, const PoseEstimate& prior,
                 int reach, std::size_t kept, Fit& fit);

  Comparer comparer_;
  std::optional<TablePlane> table_;
  Rasteriser rasteriser_;
  SurfaceMap surface_;
  EdgeExtractor extractor_;
  EdgeSearch edge_search_;
  std::vector<Correspondence> matches_;
  float work_ = 0;
};

}  // namespace tangible
