#pragma once

#include <vector>

#include "objects/pose/pose_solver.hpp"
#include "objects/view/details.hpp"
#include "objects/view/mesh_image.hpp"
#include "objects/view/networks.hpp"
#include "objects/view/view_crop.hpp"

namespace tangible {

/// An image of a mesh, ready to be compared with pictures.
struct Template {
  MeshImage image{};
  std::vector<cv::Point> places{};  ///< of the details that are near the mesh
  Details details{};
};

/// What the networks say of a mesh in a pose, against a frame.
struct Comparison {
  std::vector<Correspondence> matches;
  std::vector<float> cells_seen;  ///< for each of the image's cells, the chance that it is seen
  float vote = -INFINITY;         ///< log-odds that it is this object in this pose
  float in_view = 0;              ///< the share of the mesh that is inside the frame
  float visible = 0;              ///< and that is also not covered
  /// The mean log-odds of the eighth of the cells that are least surely seen. A wrong turn shows in
  /// few.
  float least_seen = 0;
};

/// Compares an image of a mesh with the part of a frame that lies under it.
class Comparer {
 public:
  /// Both must outlive the calls that follow.
  void look_at(const FrameView& frame, const Camera& camera);

  /// Call when its image has changed.
  void prepare(Template& drawn);
  /// The image may have been drawn for a slightly different pose. The answer lasts until the next.
  const Comparison& compare(const Template& drawn, const Vector3& middle,
                            const Pose& mesh_to_camera);
  /// A second opinion on the last comparison, from the search's networks: see ViewMatch's score.
  float search_evidence(const Template& drawn, const Vector3& middle, const Pose& mesh_to_camera);

  [[nodiscard]] const FrameView& frame() const { return *frame_; }
  [[nodiscard]] const Camera& camera() const { return *camera_; }
  [[nodiscard]] const Exposure& exposure();
  [[nodiscard]] const Comparison& last() const { return comparison_; }
  [[nodiscard]] const ViewCrop& crop() const { return crop_; }

 private:
  const FrameView* frame_ = nullptr;
  const Camera* camera_ = nullptr;
  std::optional<Exposure> exposure_;
  PointSamples samples_;
  ViewCrop crop_;
  ViewCrop wide_crop_;
  ByteRunner view_details_{ObjectNetworks::shipped().detail_view};
  ByteRunner picture_details_{ObjectNetworks::shipped().detail_picture};
  ByteRunner flow_{ObjectNetworks::shipped().flow};
  ByteRunner view_descriptors_{ObjectNetworks::shipped().view};
  ByteRunner picture_descriptors_{ObjectNetworks::shipped().picture};
  Details details_;
  std::vector<cv::Point> cells_;
  std::vector<float> seen_;
  Comparison comparison_;
};

}  // namespace tangible
