#include "core/files.hpp"
#include "objects/scan/scan_folder.hpp"
#include "objects/scene/enrolment_scene.hpp"
#include "objects/scene/toys.hpp"
#include "objects/sheet/calibrate.hpp"
#include "objects/train/object_file.hpp"
#include "support/test.hpp"
#include "surface_error.hpp"

namespace tangible::test {

static const cv::Size size(640, 480);

static std::vector<SheetView> film(const EnrolmentScene& scene, int frames, float share = 1) {
  ViewCollector collector;
  for (int frame = 0; frame < frames; ++frame)
    collector.add(scene.render(share * frame / frames), frame);
  return collector.finish();
}

static Scan scan_of(const std::vector<SheetView>& views, const std::optional<Camera>& camera) {
  return scan_object(views, camera, [](auto, auto) {});
}

TEST(a_truck_with_black_wheels_is_scanned_from_a_rough_video) {
  const Mesh truck = make_toys()[1].mesh;
  const EnrolmentScene scene(truck, {2, size, true});
  const Scan scan = scan_of(film(scene, 47), {});
  ck_assert(scan.unseen_sides == std::vector<std::string>{"underside"});

  const auto folder = scratch_folder() / "truck";
  save_scan(scan, {}, folder);
  save_scan(scan, {Vector3::UnitY(), Vector3::UnitX()}, folder);
  KnownObject loaded = load_object(folder, {}).object;
  ck_assert(loaded.symmetry_axis && loaded.pointer && loaded.mesh.textures.size() == 1);
  ASSERT_NEAR(loaded.pointer->tip.x(), 0.056, 0.002);
  loaded.mesh.move(scene.mesh_to_table().inverse() * scan.mesh_to_table);
  const SurfaceError error = compare_surfaces(loaded.mesh, truck);
  ck_assert_float_lt(error.scan_to_truth, 0.002);
  ck_assert_float_lt(error.size.cwiseAbs().maxCoeff(), 0.06);

  write_file(folder / "notes.txt", "mine");
  ASSERT_CONTAINS(failure_of([&] { save_scan(scan, {}, folder); }), "'notes.txt'");
}

TEST(a_bare_sheet_calibrates_and_gives_the_table_but_no_object) {
  const EnrolmentScene scene({}, {1, size, true});
  const std::vector<SheetView> views = film(scene, 23);
  const Camera camera = calibrate(views).camera;
  ASSERT_NEAR(camera.focal.x / scene.camera().focal.x, 1, 0.005);
  const Vector3 aside(0.3F, 0.2F, 1);
  ck_assert_float_lt(length(camera.project(aside) - scene.camera().project(aside)), 2);
  ASSERT_CONTAINS(failure_of([&] { scan_of(views, camera); }), "no object");

  const std::vector<SheetView> still = film(scene, 5, 0);
  const Pose table = locate_table(still, scene.camera());
  ck_assert_float_lt((table.translation() - scene.table_to_camera(0).translation()).norm(), 0.001);
  ck_assert_float_lt(turn_of(table.linear() * scene.table_to_camera(0).linear().transpose()).norm(),
                     0.2F * degree);
  ASSERT_CONTAINS(failure_of([&] { calibrate(still); }), "too alike");
  ASSERT_CONTAINS(failure_of([&] { calibrate({views[0], views[9]}); }), "too few views");
  ASSERT_CONTAINS(failure_of([&] {
                    scan_of({views.begin(), views.begin() + 3}, camera);
                  }),
                  "back, left");

  Camera wrong = camera;
  wrong.focal *= 2;
  ASSERT_CONTAINS(failure_of([&] { scan_of(views, wrong); }), "another lens");
}

TEST(a_long_video_keeps_a_bounded_number_of_views) {
  const cv::Mat3b frame = EnrolmentScene({}, {0, {480, 360}}).render(0.8F);
  ViewCollector collector;
  for (std::size_t index = 0; index < ViewCollector::max_views + 5; ++index)
    collector.add(frame, static_cast<double>(index));
  ck_assert_uint_eq(collector.finish().size(), ViewCollector::max_views);
  ASSERT_CONTAINS(failure_of([] { ViewCollector().finish(); }), "no sheet");
}

}  // namespace tangible::test
