#include "hands/skeleton.hpp"

namespace tangible {

UprightSquare Skeleton::crop() const {
  // These proportions are those that the network was trained with.
  constexpr std::array steady_joints{0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18};
  constexpr float context = 2;
  constexpr float lift = 0.1F;
  const Point knuckles =
      (joints[base_of(index)] + joints[base_of(ring)]) / 4 + joints[base_of(middle)] / 2;
  const float angle = UprightSquare::angle_of(knuckles - joints[wrist]);
  std::vector<Point> upright(steady_joints.size());
  std::ranges::transform(steady_joints, upright.begin(),
                         [&](int joint) { return UprightSquare::turned(joints[joint], -angle); });
  const Box palm = bounding_box(upright);
  return {UprightSquare::turned(centre(palm) - Point(0, lift * palm.height), angle),
          context * longer_side(palm), angle};
}

Box Skeleton::box() const {
  constexpr float flesh = 0.07F;
  const Box bones = bounding_box({joints.begin(), joints.end()});
  const float margin = flesh * crop().side;
  return box_around(centre(bones), bones.size() + cv::Size2f(margin, margin));
}

}  // namespace tangible
