#include "hands/gesture/posture.hpp"

namespace tangible {

std::optional<Posture> posture_of(const Skeleton& skeleton) {
  const auto distance = [&](int from, int to) {
    return std::hypot(length(skeleton.joints[from] - skeleton.joints[to]),
                      skeleton.depths[from] - skeleton.depths[to]);
  };
  // How far a fingertip is from the wrist, over how far its knuckle is.
  const auto reach = [&](int finger) {
    return distance(Skeleton::wrist, Skeleton::tip_of(finger)) /
           distance(Skeleton::wrist, Skeleton::base_of(finger));
  };
  constexpr float straight = 1.5F;
  constexpr float curled = 1.15F;
  constexpr float bent = 1.3F;
  constexpr float touching = 0.37F;  // in palm lengths

  const float index = reach(Skeleton::index);
  const auto [least, most] =
      std::minmax({reach(Skeleton::middle), reach(Skeleton::ring), reach(Skeleton::little)});
  const float gap = distance(Skeleton::tip_of(Skeleton::thumb), Skeleton::tip_of(Skeleton::index)) /
                    distance(Skeleton::wrist, Skeleton::base_of(Skeleton::middle));
  if (index < curled && most < bent) return Posture::fist;
  if (gap < touching) return Posture::pinch;
  if (index > straight && least > straight) return Posture::open;
  if (index > straight && most < bent) return Posture::point;
  return std::nullopt;
}

}  // namespace tangible
