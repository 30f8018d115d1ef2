#include <glib.h>

#include <array>

#include "core/files.hpp"
#include "hands/pose/install_models.hpp"
#include "lib/hands/installed_networks.hpp"
#include "support/test.hpp"

namespace tangible::test {

namespace fs = std::filesystem;

TEST(missing_or_damaged_networks_name_the_file_and_the_cure) {
  const fs::path folder = scratch_folder();
  const fs::path palm = folder / PoseModels::palm_file.name;
  const auto load = [&] { PoseModels::load(folder); };
  ASSERT_CONTAINS(failure_of(load), palm.string() + ": no such file");
  write_file(palm, std::string(PoseModels::palm_file.size, 'x'));
  ASSERT_CONTAINS(failure_of(load), palm.string() + ": the file is damaged");
  ASSERT_CONTAINS(failure_of(load), "tangible get-models -o '" + folder.string() + "'");
}

TEST(a_source_with_the_wrong_bytes_installs_nothing) {
  const fs::path source = scratch_folder();
  write_file(source / PoseModels::palm_file.name, std::string(PoseModels::palm_file.size, 'x'));
  ASSERT_CONTAINS(failure_of([&] { install_pose_models(source, source / "new"); }),
                  "does not hold a whole palm_detection_lite.tflite");
  ASSERT_CONTAINS(failure_of([&] { install_pose_models(source / "none.tgz", source / "new"); }),
                  "none.tgz");
  ck_assert(!fs::exists(source / "new"));
}

TEST(networks_install_from_the_package_packed_or_not_and_one_file_mends_them) {
  skip_without_networks();
  const fs::path root = scratch_folder();
  const fs::path installed = PoseModels::usual_folder();
  fs::create_directory(root / "package");
  write_file(root / "package/assets.data",
             "other assets" + read_file(installed / PoseModels::palm_file.name, 8));
  fs::copy(installed / PoseModels::landmark_file.name, root / "package");
  install_pose_models(root / "package", root / "from folder");
  ck_assert(pose_models_are_whole(root / "from folder"));

  std::array<const char*, 5> pack{"tar", "czf", "hands.tgz", "package", nullptr};
  ck_assert(g_spawn_sync(root.c_str(), const_cast<char**>(pack.data()), nullptr,
                         G_SPAWN_SEARCH_PATH, nullptr, nullptr, nullptr, nullptr, nullptr,
                         nullptr));
  install_pose_models(root / "hands.tgz", root / "models");
  ck_assert(pose_models_are_whole(root / "models"));

  write_file(root / "models" / PoseModels::palm_file.name, "cut short");
  ck_assert(!pose_models_are_whole(root / "models"));
  install_pose_models(root / "package/assets.data", root / "models");
  ck_assert(pose_models_are_whole(root / "models"));
}

}  // namespace tangible::test
