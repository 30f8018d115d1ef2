#include "objects/pose/pose_solver.hpp"

#include <Eigen/Cholesky>

namespace tangible {
namespace {

/// At the start every match is off together, so the first iterations forgive more.
constexpr std::array strictnesses{1 / 16.0F, 1 / 3.0F, 1.0F};
/// Errors follow Student's t with this many degrees of freedom, as in the network's training.
constexpr float freedom = 4;
constexpr float contact_tilt_deviation = 0.02F * degree;
constexpr float contact_height_deviation = 1e-4F;

/// Normal equations for a twist.
struct Equations {
  void add(const Twist& slope, float error, float weight) {
    curvature.noalias() += (slope * weight) * slope.transpose();
    gradient += slope * (weight * error);
  }
  void add(const Vector3& by_turn, const Vector3& by_shift, float error, float deviation) {
    add(twist_of(by_turn, by_shift), error, 1 / (deviation * deviation));
  }
  void add(const Contact& contact, const Pose& pose, const Vector3& middle) {
    const Vector3 normal = contact.table.normal;
    const Vector3 up = pose.linear() * contact.rest.up;
    for (const Vector3& level :
         {normal.unitOrthogonal(), Vector3(normal.cross(normal.unitOrthogonal()))})
      add(up.cross(level), Vector3::Zero(), up.dot(level), contact_tilt_deviation);
    add(Vector3::Zero(), normal, contact.table.height_of(middle) - contact.rest.height,
        contact_height_deviation);
  }
  [[nodiscard]] Twist step() const {
    return -curvature.cast<double>().llt().solve(gradient.cast<double>()).cast<float>();
  }

  Information curvature;
  Twist gradient;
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

PoseEstimate PoseEstimate::around(const Pose& pose, const Vector3& middle, float turn, float across,
                                  float along) {
  const Vector3 sight = (pose * middle).normalized();
  const Matrix3 depth = sight * sight.transpose();
  PoseEstimate estimate{pose, Information::Zero()};
  estimate.information.topLeftCorner<3, 3>() = Matrix3::Identity() / (turn * turn);
  estimate.information.bottomRightCorner<3, 3>() =
      (Matrix3::Identity() - depth) / (across * across) + depth / (along * along);
  return estimate;
}

PoseEstimate PoseSolver::solve(const Pose& start, const PoseEstimate& prior,
                               const std::optional<Contact>& contact) const {
  PoseEstimate estimate{start, prior.information};
  Pose& pose = estimate.pose;
  for (const float strictness : strictnesses) {
    Equations equations{prior.information,
                        prior.information * twist_between(prior.pose, pose, middle_)};
    const Vector3 middle = pose * middle_;
    for (const Correspondence& match : matches_) {
      const Vector3 point = pose * match.point;
      const Eigen::Vector2f error = residual(match, point);
      const float surprise = error.squaredNorm() * strictness;
      const float weight = match.weight * (freedom + 2) / (freedom + surprise);
      const Eigen::Matrix<float, 2, 3> slopes = match.whitening * camera_->slopes_at(point);
      for (int row = 0; row < (match.whitening(1, 1) != 0 ? 2 : 1); ++row) {
        const Vector3 by_shift = slopes.row(row);
        equations.add(twist_of((point - middle).cross(by_shift), by_shift), error[row], weight);
      }
    }
    estimate.information = equations.curvature;
    if (contact) equations.add(*contact, pose, middle);
    const Twist step = equations.step();
    if (!step.allFinite()) break;
    pose = moved_by(step, pose, middle_);
  }
  return estimate;
}

float PoseSolver::cost(const Pose& pose) const {
  float sum = 0;
  for (const Correspondence& match : matches_)
    sum += match.weight * std::log1p(residual(match, pose * match.point).squaredNorm() / freedom);
  return sum * (freedom + 2) / 2;
}

}  // namespace tangible
