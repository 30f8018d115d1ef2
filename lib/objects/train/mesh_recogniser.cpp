#include "objects/train/mesh_recogniser.hpp"

#include <map>

#include "image/paint.hpp"
#include "objects/pose/acquire.hpp"
#include "train/augment.hpp"

namespace tangible {

std::vector<MeshRecogniser::Seen> MeshRecogniser::look(const cv::Mat3b& rgb, const Box& box) {
  constexpr std::size_t tries = 12;
  constexpr float distance_in_sides = 5;
  constexpr float least_share = 0.3F;
  const FrameView frame = view_of_rgb(rgb);
  Camera camera = Camera::assumed(rgb.size());
  camera.focal = Point(1, 1) * (distance_in_sides * longer_side(box));
  camera.middle = centre(box);
  WorkingImage image;
  FrameReader().read(frame, image);
  aligner_.look_at(frame, camera);
  search_.reset();
  const float min_size = least_share * longer_side(box) / std::min(rgb.cols, rgb.rows);
  const Box middle = Rescale(camera.size, image.size())(box_around(centre(box), box.size() / 2.0F));
  std::vector<Seen> seen;
  for (const Hypothesis& hypothesis :
       search_.search({&frame, [&]() -> const WorkingImage& { return image; }, image.size(), 0,
                       nullptr, nullptr},
                      min_size, SearchPlan::Scope::whole)) {
    if (!middle.contains(hypothesis.middle) || seen.size() == tries) continue;
    const KnownObject& object = objects_[hypothesis.object];
    const ScoredPose acquired = acquire(object, pose_from(hypothesis, object, camera, image.size()),
                                        {.breadth = hypothesis.breadth}, aligner_);
    seen.push_back({&object, acquired.fit.estimate.pose.linear(), acquired.log_odds});
  }
  std::ranges::stable_sort(seen, std::greater(), &Seen::log_odds);
  return seen;
}

const KnownObject* MeshRecogniser::lookalike_of(const KnownObject& object) {
  constexpr float telling_margin = 1;
  constexpr float drawn_radius = 48;
  constexpr int border = 24;
  const Shape& shape = object.shape;
  const std::vector<Vector3> sides = spread_directions(0);
  std::map<const KnownObject*, std::size_t> confusions;
  Rasteriser rasteriser;
  for (const Vector3& side : sides) {
    const Matrix3 rotation =
        rotation_by({0.5F, 0.4F, 0}) * rotation_between(side, Vector3::UnitZ());
    const Pose pose =
        pose_of(rotation, Vector3::UnitZ() * (10 * shape.radius) - rotation * shape.middle);
    const MeshView view = MeshView::framing(shape, pose, drawn_radius / shape.radius, border);
    rasteriser.draw(object.mesh, view);
    cv::Mat3b picture(view.size, cv::Vec3b(110, 100, 90));
    composite(rasteriser.shade({}), picture);
    const std::vector<Seen> seen = look(picture, square_around(view.middle, 2 * drawn_radius));
    const auto other =
        std::ranges::find_if(seen, [&](const Seen& each) { return each.object != &object; });
    if (other != seen.end() &&
        other->log_odds > std::max(least_log_odds_to_find, seen[0].log_odds - telling_margin) &&
        2 * ++confusions[other->object] > sides.size())
      return other->object;
  }
  return nullptr;
}

}  // namespace tangible
