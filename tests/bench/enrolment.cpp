// Films and scores enrolments, for tests/bench/scan.sh and tests/apps/commands.sh.
//   enrolment film OBJECT FOLDER SEED clean|rough FRAMES WIDTH HEIGHT
//     Prints raw RGB frames, and writes the truth to FOLDER. OBJECT is a mesh, 'toy' or 'none'.
//   enrolment score MESH TRUE_FOLDER SCAN_FOLDER

#include <iostream>

#include "../lib/objects/surface_error.hpp"
#include "core/files.hpp"
#include "geometry/pose_json.hpp"
#include "mesh/mesh_file.hpp"
#include "objects/scene/enrolment_scene.hpp"
#include "objects/scene/toys.hpp"
#include "objects/sheet/sheet.hpp"

namespace tangible::test {
namespace {

namespace fs = std::filesystem;

Mesh mesh_named(const std::string& name) {
  if (name == "none") return {};
  return name == "toy" ? make_toys()[0].mesh : import_mesh(name);
}

void film(const std::vector<std::string>& words) {
  const EnrolmentScene scene(
      mesh_named(words[1]),
      {std::stoi(words[3]), {std::stoi(words[6]), std::stoi(words[7])}, words[4] == "rough"});
  const fs::path folder = words[2];
  scene.camera().save(folder / "camera.json");
  write_file(folder / "object_on_board.json",
             json_of_pose(sheet::table_to_board() * scene.mesh_to_table()).dump());
  const int frames = std::stoi(words[5]);
  for (int frame = 0; frame < frames; ++frame) {
    const cv::Mat3b rgb = scene.render(static_cast<float>(frame) / frames);
    std::cout.write(rgb.ptr<char>(), rgb.dataend - rgb.datastart);
  }
}

void score(const std::vector<std::string>& words) {
  const auto on_board = [](const fs::path& folder) {
    return pose_of_json(nlohmann::json::parse(read_file(folder / "object_on_board.json", 1)))
        .value();
  };
  Mesh scan = import_mesh(fs::path(words[3]) / "model.obj");
  scan.move(on_board(words[2]).inverse() * on_board(words[3]));
  const SurfaceError error = compare_surfaces(scan, mesh_named(words[1]));
  std::cout << cv::format("%.2f mm to the truth, %.2f mm from it; sides %+.1f%% %+.1f%% %+.1f%%\n",
                          1000 * error.scan_to_truth, 1000 * error.truth_to_scan,
                          100 * error.size.x(), 100 * error.size.y(), 100 * error.size.z());
}

}  // namespace
}  // namespace tangible::test

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 8 && words[0] == "film") {
      tangible::test::film(words);
    } else if (words.size() == 4 && words[0] == "score") {
      tangible::test::score(words);
    } else {
      throw std::invalid_argument("see the top of tests/bench/enrolment.cpp for its use");
    }
  } catch (const std::exception& error) {
    std::cerr << "enrolment: " << error.what() << '\n';
    return 1;
  }
}
