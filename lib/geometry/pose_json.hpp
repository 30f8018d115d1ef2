#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "geometry/pose.hpp"

namespace tangible {

/// A list of numbers with six decimals.
template <class Vector>
nlohmann::ordered_json precisely(const Vector& vector) {
  auto list = nlohmann::ordered_json::array();
  for (const double value : vector) list.push_back(std::round(value * 1e6) / 1e6);
  return list;
}

inline nlohmann::ordered_json json_of_pose(const Pose& pose) {
  return {{"translation", precisely(Vector3(pose.translation()))},
          {"rotation", precisely(Eigen::Quaternionf(pose.linear()).coeffs())}};
}

/// None unless the numbers make a pose. Throws what nlohmann::json does if some are missing.
inline std::optional<Pose> pose_of_json(const nlohmann::json& json) {
  const Eigen::Quaternionf rotation(json.at("rotation").get<std::array<float, 4>>().data());
  const Vector3 translation(json.at("translation").get<std::array<float, 3>>().data());
  if (!(std::abs(rotation.norm() - 1) < 0.01F && translation.norm() < 1e3F)) return std::nullopt;
  return pose_of(rotation.normalized().toRotationMatrix(), translation);
}

}  // namespace tangible
