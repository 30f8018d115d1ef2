// Writes a generated film of an object as raw RGB of 640x480 to standard output, and its
// truth.jsonl and camera.json to a folder. Usage: make-footage OBJECT PHOTO_FOLDER SEED FRAMES
// FOLDER LEAST_SPAN GREATEST_SPAN

#include <iostream>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "objects/synth/footage.hpp"
#include "objects/train/object_file.hpp"

int main(int argc, char** argv) try {
  using namespace tangible;
  namespace fs = std::filesystem;
  if (argc != 8)
    throw std::invalid_argument(
        "usage: make-footage OBJECT PHOTO_FOLDER SEED FRAMES FOLDER LEAST_SPAN GREATEST_SPAN");
  const KnownObject object = load_object(argv[1], {}).object;
  const int seed = std::stoi(argv[3]);
  const Props props(std::array{fs::path(argv[2])}, 24, Random(seed, 1));
  const Footage footage(props, {&object, 1},
                        {.least_span = std::stof(argv[6]), .greatest_span = std::stof(argv[7])},
                        Random(seed, 2));
  std::string lines;
  for (int frame = 0, frames = std::stoi(argv[4]); frame < frames; ++frame) {
    const Footage::Shot shot = footage.render(frame / 30.0);
    std::cout.write(shot.rgb.ptr<char>(), static_cast<std::streamsize>(3 * shot.rgb.total()));
    const auto& [pose, visible] = shot.truths[0];
    const Vector3 place = pose.translation();
    const Eigen::Quaternionf turn(pose.linear());
    const nlohmann::json truth{{"label", object.label},
                               {"translation", {place.x(), place.y(), place.z()}},
                               {"rotation", {turn.x(), turn.y(), turn.z(), turn.w()}},
                               {"visible", visible},
                               {"moving", true}};
    lines += nlohmann::json{{"frame", frame}, {"objects", {truth}}}.dump() + '\n';
  }
  write_file(fs::path(argv[5]) / "truth.jsonl", lines);
  footage.camera().save(fs::path(argv[5]) / "camera.json");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
