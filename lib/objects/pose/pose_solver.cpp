#include "objects/pose/pose_solver.hpp"

#include <Eigen/Cholesky>

namespace tangible {
namespace {

constexpr float final_tolerance = 0.8F;
constexpr float least_quality = 0.15F;
constexpr float sideways_deviation = 0.02F;
constexpr float footing_tilt_deviation = 0.02F * degree;
constexpr float footing_height_deviation = 1e-4F;

/// Normal equations for a twist.
class Equations {
 public:
  void add(const Twist& slope, float error, float weight) {
    curvature_.noalias() += (slope * weight) * slope.transpose();
    gradient_ += slope * (weight * error);
  }
  void add(const Vector3& by_turn, const Vector3& by_shift, float error, float deviation) {
    add(twist_of(by_turn, by_shift), error, 1 / (deviation * deviation));
  }
  [[nodiscard]] Twist step() const {
    return -curvature_.cast<double>().llt().solve(gradient_.cast<double>()).cast<float>();
  }

 private:
  Eigen::Matrix<float, 6, 6> curvature_ = Eigen::Matrix<float, 6, 6>::Zero();
  Twist gradient_ = Twist::Zero();
};

}  // namespace

Pose moved_by(const Twist& twist, const Pose& mesh_to_camera, const Vector3& middle) {
  const Matrix3 rotation =
      Eigen::Quaternionf(rotation_by(twist.head<3>()) * mesh_to_camera.linear())
          .normalized()
          .toRotationMatrix();
  return pose_of(rotation, mesh_to_camera * middle + twist.tail<3>() - rotation * middle);
}

Twist twist_between(const Pose& from, const Pose& to, const Vector3& middle) {
  return twist_of(turn_of(to.linear() * from.linear().transpose()), to * middle - from * middle);
}

Pose PoseSolver::solve(Pose start, float tolerance, const Prior& prior,
                       const std::optional<Footing>& footing) const {
  Pose& pose = start;
  for (int at_final = 0; at_final < (footing ? 2 : 1); tolerance /= 2) {
    if (tolerance <= final_tolerance) ++at_final;
    tolerance = std::max(tolerance, final_tolerance);
    Equations equations;
    const Vector3 middle = pose * middle_;
    for (const EdgeMatch& match : matches_->list) {
      if (match.quality == 0) continue;
      const Vector3 point = pose * match.point;
      const float error = residual(match, point);
      const float spread = 1 + error * error / (tolerance * tolerance);
      const float nearness = 1 / std::max(point.z(), 1e-3F);
      const Point pull =
          Point(match.normal.x * camera_->focal.x, match.normal.y * camera_->focal.y) *
          (nearness / matches_->step);
      const Vector3 by_shift(pull.x, pull.y, -(pull.x * point.x() + pull.y * point.y()) * nearness);
      equations.add(twist_of((point - middle).cross(by_shift), by_shift), error,
                    match.quality / (spread * spread));
    }

    const Twist departure = twist_between(prior.pose, pose, middle_);
    const Matrix3 sight = looking_along(middle);
    for (int axis = 0; axis < 3; ++axis) {
      equations.add(Vector3::Unit(axis), Vector3::Zero(), departure[axis], prior.turn_deviation);
      equations.add(Vector3::Zero(), sight.col(axis), sight.col(axis).dot(departure.tail<3>()),
                    axis == 2 ? prior.depth_deviation : sideways_deviation);
    }
    if (footing) {
      const Vector3 normal = footing->table.normal;
      const Vector3 up = pose.linear() * footing->rest.up;
      for (const Vector3& level :
           {normal.unitOrthogonal(), Vector3(normal.cross(normal.unitOrthogonal()))}) {
        equations.add(up.cross(level), Vector3::Zero(), up.dot(level), footing_tilt_deviation);
      }
      equations.add(Vector3::Zero(), normal,
                    footing->table.height_of(middle) - footing->rest.height,
                    footing_height_deviation);
    }
    const Twist step = equations.step();
    if (!step.allFinite()) break;
    pose = moved_by(step, pose, middle_);
  }
  return pose;
}

float PoseSolver::support(const Pose& pose) const {
  const Vector3 up = pose.linear() * up_;
  const Vector3 middle = pose * middle_;
  cv::Vec2f found;
  cv::Vec2f all(1e-9F, 1e-9F);
  for (const EdgeMatch& match : matches_->list) {
    const Vector3 point = pose * match.point;
    const Vector3 swing = up.cross(point - middle);
    const float lever = match.normal.dot(Point(swing.x(), swing.y()) -
                                         Point(point.x(), point.y()) * (swing.z() / point.z()));
    const cv::Vec2f weights(1, lever * lever);
    all += weights;
    if (match.quality > least_quality && std::abs(residual(match, point)) < 1) found += weights;
  }
  return std::lerp(found[0] / all[0], found[1] / all[1], 0.5F);
}

float PoseSolver::misfit(const Pose& pose) const {
  float sum = 0;
  float weight = 1e-6F;
  for (const EdgeMatch& match : matches_->list) {
    const float error = residual(match, pose * match.point);
    sum += match.quality * std::min(error * error, 2.0F);
    weight += match.quality;
  }
  return sum / weight;
}

float PoseSolver::distance(const Pose& a, const Pose& b) const {
  constexpr std::size_t stride = 3;
  float sum = 0;
  float count = 1e-6F;
  for (std::size_t index = 0; index < matches_->list.size(); index += stride, ++count) {
    const EdgeMatch& match = matches_->list[index];
    const float gap = residual(match, a * match.point) - residual(match, b * match.point);
    sum += gap * gap;
  }
  return std::sqrt(sum / count);
}

}  // namespace tangible
