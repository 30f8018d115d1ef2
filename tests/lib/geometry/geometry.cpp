#include "core/files.hpp"
#include "geometry/camera.hpp"
#include "geometry/rasteriser.hpp"
#include "image/point_sampler.hpp"
#include "objects/scene/toys.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

static Camera camera_from(const std::string& text) {
  write_file(scratch_folder() / "camera.json", text);
  return Camera::load(scratch_folder() / "camera.json");
}

constexpr const char* intrinsics =
    R"({"width": 640, "height": 480, "fx": 500, "fy": 400, "cx": 319.5, "cy": 239.5)";

TEST(distortion_follows_opencvs_formula_and_is_undone) {
  const Camera camera =
      camera_from(std::string(intrinsics) + R"(, "distortion": [-0.2, 0.1, 0.01, 0.02, 0]})");
  // r2 = 0.25, so the radial factor is 0.95625, and the tangential terms add (0.0138, 0.0091).
  const Point pixel = camera.project({0.8F, 0.6F, 2});
  ASSERT_NEAR(pixel.x, 320 + 500 * (0.3825 + 0.0138), 0.01);
  ASSERT_NEAR(pixel.y, 240 + 400 * (0.286875 + 0.0091), 0.01);
  ck_assert_float_lt(angle_between(camera.ray_through(pixel), {0.8F, 0.6F, 2}), 1e-4);
  ck_assert_float_lt(length(camera.scaled_to({320, 240}).project({0.8F, 0.6F, 2}) - pixel / 2),
                     1e-3);
}

/// A square of 2x2 metres in the plane z = 0, black at x = -1 and red at x = 1.
static Mesh square() {
  return {{{{-1, -1, 0}, {0, 0, 0}, {0, 0}},
           {{1, -1, 0}, {200, 0, 0}, {1, 0}},
           {{1, 1, 0}, {200, 0, 0}, {1, 1}},
           {{-1, 1, 0}, {0, 0, 0}, {0, 1}}},
          {{0, 1, 2}, {0, 3, 2}},
          {}};
}

TEST(the_rasteriser_covers_the_right_pixels_in_perspective) {
  const Mesh mesh = square();
  Rasteriser rasteriser;
  rasteriser.draw(mesh, {pose_of(Matrix3::Identity(), {0, 0, 4}), 40, {20, 20}, {40, 40}});
  ck_assert_int_eq(cv::countNonZero(rasteriser.nearness()), 20 * 20);
  ASSERT_NEAR(rasteriser.nearness()(12, 25), 0.25, 1e-5);

  // Turned away, the square's middle stays on the axis, where interpolation in the picture would
  // not put it.
  rasteriser.draw(
      mesh, {pose_of(rotation_by(Vector3::UnitY()), {0, 0, 2}), 40, {20.5F, 20.5F}, {40, 40}});
  cv::Mat3f colours(40, 40);
  rasteriser.paint(colours);
  ASSERT_NEAR(colours(20, 20)[0], 100, 0.5);
}

TEST(a_ray_meets_the_surface_only_ahead_and_inside) {
  ASSERT_NEAR(square().hit_distance({0.5F, 0.2F, -3}, Vector3::UnitZ()).value_or(0), 3, 1e-5);
  ck_assert(!square().hit_distance({1.5F, 0, -3}, Vector3::UnitZ()) &&
            !square().hit_distance({0.5F, 0.2F, 3}, Vector3::UnitZ()));
}

TEST(a_shape_knows_how_it_can_lie) {
  const Shape truck = make_toys()[1].shape;
  ASSERT_NEAR(truck.rests[0].height, 0.0275, 2e-4);
  ck_assert(std::ranges::any_of(truck.rests, [](const Shape::Rest& rest) {
    return angle_between(rest.up, -Vector3::UnitZ()) < 3 * degree;
  }));
}

TEST(a_mesh_that_was_saved_with_y_up_stands_upright) {
  Mesh tower = make_toys()[2].mesh;
  ck_assert_float_lt(Shape::of(tower).y_up_chance, 0.1);
  tower.move(Eigen::Affine3f(rotation_between(Vector3::UnitZ(), Vector3::UnitY())));
  const Shape shape = Shape::of(tower);
  ck_assert(shape.y_up_chance > 0.9F && shape.rests[0].up == Vector3::UnitY());
}

TEST(points_are_sampled_between_pixels) {
  const cv::Mat3b frame = (cv::Mat3b(2, 2) << cv::Vec3b(0, 0, 0), cv::Vec3b(0, 0, 100),
                           cv::Vec3b(40, 0, 0), cv::Vec3b(40, 0, 100));
  for_each_instruction_set([&] {
    PointSamples samples;
    samples.resize(3);
    samples.x = {0.75F, 50, NAN, 0, 0, 0, 0, 0};
    samples.y = {1, -50, NAN, 0, 0, 0, 0, 0};
    samples.read(FrameView::of(frame));
    ck_assert(samples.colour(0) == cv::Vec3f(25, 0, 20) &&
              samples.colour(1) == cv::Vec3f(100, 0, 0) && samples.colour(2) == cv::Vec3f());
  });
}

}  // namespace tangible::test
