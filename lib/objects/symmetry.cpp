#include "objects/symmetry.hpp"

#include <Eigen/Eigenvalues>

#include "objects/view/mesh_image.hpp"

namespace tangible {
namespace {

constexpr float same_angle = 4 * degree;

struct Moments {
  Vector3 centre;
  Matrix3 axes;
};

/// Of the surface.
Moments moments_of(const Mesh& mesh, const Vector3& origin) {
  double area = 1e-30;
  Eigen::Vector3d first = Eigen::Vector3d::Zero();
  Eigen::Matrix3d second = Eigen::Matrix3d::Zero();
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.corners(triangle);
    Eigen::Matrix3d corners;
    corners << (a - origin).cast<double>(), (b - origin).cast<double>(),
        (c - origin).cast<double>();
    const Eigen::Vector3d sum = corners.rowwise().sum();
    const double part = (b - a).cross(c - a).norm();
    area += part;
    first += sum * (part / 3);
    second += (corners * corners.transpose() + sum * sum.transpose()) * (part / 12);
  }
  first /= area;
  Eigen::SelfAdjointEigenSolver<Matrix3> solver;
  solver.computeDirect((second / area - first * first.transpose()).cast<float>());
  return {origin + first.cast<float>(), solver.eigenvectors()};
}

/// The mesh's own axes, its principal ones, and the ways that it lies.
std::vector<Vector3> likely_axes(const Shape& shape, const Matrix3& principal) {
  std::vector<Vector3> axes;
  const auto add = [&](const Vector3& axis) {
    const auto is_same = [&](const Vector3& other) {
      return other.cross(axis).norm() < 1.5F * degree;
    };
    if (axis.allFinite() && std::ranges::none_of(axes, is_same)) axes.push_back(axis);
  };
  for (int index = 0; index < 3; ++index) add(Vector3::Unit(index));
  for (int index = 0; index < 3; ++index) add(principal.col(index).normalized());
  for (const Shape::Rest& rest : shape.rests) add(rest.up);
  return axes;
}

class TurnTester {
 public:
  TurnTester(const Mesh& mesh, const Shape& shape, const Vector3& centre)
      : mesh_(&mesh), shape_(&shape), centre_(centre), coloured_(mesh.has_colours()) {
    // No axis is near these, or a mesh would be seen edge on.
    for (const Vector3& direction : spread_directions(6)) {
      sides_.emplace_back(rotation_by({0.4F, 0.3F, 0.2F}) *
                          rotation_between(direction, Vector3::UnitZ()));
      draw(sides_.back(), originals_.emplace_back());
    }
  }

  bool looks_same(const Matrix3& turn) {
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      draw(sides_[side] * turn, turned_);
      if (turned_.share_unlike(originals_[side]) > MeshImage::unlike_share) return false;
    }
    return true;
  }

 private:
  void draw(const Matrix3& rotation, MeshImage& image) {
    constexpr int side = 65;
    constexpr float distance = 10;
    const float radius = shape_->radius + (centre_ - shape_->middle).norm();
    image.draw(*mesh_,
               {pose_of(rotation, Vector3::UnitZ() * (distance * radius) - rotation * centre_),
                distance * side / 2,
                {side / 2.0F, side / 2.0F},
                {side, side},
                shape_->winding},
               coloured_, surface_);
  }

  const Mesh* mesh_;
  const Shape* shape_;
  Vector3 centre_;
  bool coloured_;
  SurfaceMap surface_;
  std::vector<Matrix3> sides_;
  std::vector<MeshImage> originals_;
  MeshImage turned_;
};

}  // namespace

Symmetry Symmetry::of(const Mesh& mesh, const Shape& shape) {
  const Moments moments = moments_of(mesh, shape.middle);
  Symmetry symmetry{moments.centre, {}};
  TurnTester tester(mesh, shape, symmetry.centre);
  std::vector<Vector3> axes = likely_axes(shape, moments.axes);
  for (const Vector3& axis : axes) {
    const auto looks_same = [&](float angle) {
      return tester.looks_same(rotation_by(axis * angle * degree));
    };
    if (!symmetry.axis && std::ranges::all_of(std::array{97.0F, 23.0F, 161.0F}, looks_same))
      symmetry.axis = axis;
  }
  const auto try_turn = [&](const Matrix3& turn) {
    if (symmetry.turns.size() < most_turns &&
        symmetry.angle_apart(Matrix3::Identity(), turn) > same_angle && tester.looks_same(turn))
      symmetry.turns.push_back(turn);
  };
  if (symmetry.axis) {
    try_turn(rotation_by(symmetry.axis->unitOrthogonal() * 180 * degree));
    return symmetry;
  }
  for (const Vector3& axis : axes) {
    for (const float order : {2.0F, 3.0F, 4.0F, 5.0F})
      try_turn(rotation_by(axis * (360 * degree / order)));
  }
  for (std::size_t first = 1; first < symmetry.turns.size(); ++first) {
    for (std::size_t second = 1; second <= first; ++second) {
      try_turn(symmetry.turns[first] * symmetry.turns[second]);
      try_turn(symmetry.turns[second] * symmetry.turns[first]);
    }
  }
  return symmetry;
}

Pose Symmetry::nearest_equal(const Pose& pose, const Matrix3& wanted) const {
  Matrix3 best = pose.linear();
  float best_trace = -INFINITY;
  for (const Matrix3& turn : turns) {
    Matrix3 rotation = pose.linear() * turn;
    if (axis) rotation = rotation_between(wanted * *axis, rotation * *axis) * wanted;
    if (const float trace = rotation.cwiseProduct(wanted).sum(); trace > best_trace)
      std::tie(best_trace, best) = std::tuple(trace, rotation);
  }
  return pose_of(best, pose * centre - best * centre);
}

float Symmetry::angle_apart(const Matrix3& a, const Matrix3& b) const {
  return turn_of(nearest_equal(pose_of(a, Vector3::Zero()), b).linear() * b.transpose()).norm();
}

float Symmetry::angle_between_views(const Vector3& a, const Vector3& b) const {
  float least = INFINITY;
  for (const Matrix3& turn : turns) {
    least =
        std::min(least, axis ? std::abs(angle_between(turn * a, *axis) - angle_between(b, *axis))
                             : angle_between(turn * a, b));
  }
  return least;
}

}  // namespace tangible
