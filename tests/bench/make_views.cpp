// Renders the paper's experiment: 3,720 views of each object, 3 degrees apart over the upper
// hemisphere, each in one of several lights. Writes them to a folder with train.csv, which lists
// under a tenth, and test.csv, which lists the rest. Usage: make-views FOLDER OBJECT...

#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/files.hpp"
#include "core/parallel.hpp"
#include "geometry/camera.hpp"
#include "objects/synth/appearance.hpp"
#include "objects/synth/camera_flaws.hpp"
#include "objects/train/object_file.hpp"
#include "scene/table_top.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr int longitudes = 120;
constexpr int latitudes = 31;
constexpr float step = 3 * degree;
constexpr int light_count = 4;

/// Every third latitude and fourth longitude: 330 views.
bool is_for_training(int longitude, int latitude) {
  return latitude % 3 == 0 && (longitude + 2 * (latitude / 3)) % 4 == 0;
}

class Rig {
 public:
  Rig() {
    camera.focal = {400, 400};
    Random random(1);
    const std::array room{table_};
    for (int index = 0; index < light_count; ++index) {
      lights_.push_back(Appearance::random_light(room, random));
      lights_.back().finish = lights_[0].finish;
    }
  }

  /// Returns its row of the table.
  [[nodiscard]] std::string shoot(const KnownObject& object, int longitude, int latitude,
                                  const fs::path& file, Random random) const {
    const Matrix3 rotation = rotation_by(Vector3::UnitX() * (90 * degree + latitude * step)) *
                             rotation_by(Vector3::UnitZ() * (longitude * step));
    const Vector3 middle(random.around_zero(0.02F), random.around_zero(0.02F),
                         random.uniform(0.55F, 0.75F));
    const Pose pose = pose_of(rotation, middle - rotation * object.shape.middle);
    thread_local SurfaceMap surface;
    surface.draw(object.mesh, MeshView{pose, camera.focal.x, camera.middle, camera.size}.finer(2));
    const Appearance& light = random.pick(lights_);
    light.shade(surface);
    const Box box = scaled(cv::boundingRect(surface.nearness > 0), 0.5F);
    cv::Mat3b picture = table_.clone();
    light.lay(Appearance::cut_out(surface, 2), std::sqrt(box.area()), picture);
    CameraFlaws{.blur = 0.5F, .motion = {}, .noise = 2}.apply(picture, random);
    cv::cvtColor(picture, picture, cv::COLOR_RGB2BGR);
    if (!cv::imwrite(file, picture)) throw std::runtime_error("cannot write " + file.string());
    const Eigen::Quaternionf turn(rotation);
    const Vector3 place = pose.translation();
    return cv::format("%s,%s,%f,%f,%f,%f,%f,%f,%f,%f,%f,%f,%f\n", file.filename().c_str(),
                      object.label.c_str(), turn.x(), turn.y(), turn.z(), turn.w(), box.x, box.y,
                      box.width, box.height, place.x(), place.y(), place.z());
  }

  Camera camera = Camera::assumed({192, 192});

 private:
  cv::Mat3b table_ = paint_table_top(camera.size, Random(3));
  std::vector<Appearance> lights_;
};

}  // namespace
}  // namespace tangible

int main(int argc, char** argv) try {
  using namespace tangible;
  if (argc < 3) throw std::invalid_argument("usage: make-views FOLDER OBJECT...");
  const fs::path folder = argv[1];
  const Rig rig;
  std::string training = "file,label,qx,qy,qz,qw,x,y,w,h,tx,ty,tz\n";
  std::string testing = training;
  for (int argument = 2; argument < argc; ++argument) {
    const KnownObject object = load_object(argv[argument], {}).object;
    std::vector<std::string> rows(longitudes * latitudes);
    parallel_for(rows.size(), [&](int view) {
      rows[view] =
          rig.shoot(object, view % longitudes, view / longitudes,
                    folder / cv::format("%d-%d.jpg", argument, view), Random(argument, view));
    });
    for (int view = 0; view < std::ssize(rows); ++view)
      (is_for_training(view % longitudes, view / longitudes) ? training : testing) += rows[view];
  }
  write_file(folder / "train.csv", training);
  write_file(folder / "test.csv", testing);
  rig.camera.save(folder / "camera.json");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
