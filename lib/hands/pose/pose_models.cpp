#include "hands/pose/pose_models.hpp"

#include <glib.h>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "hands/infer/inference.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

LayerGraph load_network(const fs::path& folder, const PoseModels::File& file) {
  if (const auto bytes = file.read_from(folder)) return LayerGraph::parse(*bytes);
  const fs::path path = folder / file.name;
  throw FileError(path, (fs::exists(path) ? "the file is damaged" : "no such file") +
                            (". To mend that, run: " + PoseModels::command_to_fill(folder)));
}

}  // namespace

const PoseModels::File PoseModels::palm_file{
    "palm_detection_lite.tflite", 1985440,
    "e9a4aaddf90dda56a87235303cf00e4c2d3fb28725f68fd88772997dac905c18"};
const PoseModels::File PoseModels::landmark_file{
    "hand_landmark_lite.tflite", 2071408,
    "d7fde8ac11f8ce03f8663775bfc323f4fc9f2a38062b4f4efa142874ef5b2a48"};

bool PoseModels::File::matches(std::string_view bytes) const {
  g_autofree char* hash = g_compute_checksum_for_data(
      G_CHECKSUM_SHA256, reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  return std::string_view(hash) == sha256;
}

std::optional<std::string> PoseModels::File::read_from(const fs::path& folder) const {
  constexpr std::size_t max_megabytes = 8;
  std::error_code unreadable;
  if (fs::file_size(folder / name, unreadable) != size) return std::nullopt;
  std::string bytes = read_file(folder / name, max_megabytes);
  return matches(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

fs::path PoseModels::usual_folder() {
  return fs::path(g_get_user_data_dir()) / "gst-tangible" / "models";
}

fs::path PoseModels::folder_for(const std::string& chosen) {
  return chosen.empty() ? usual_folder() : fs::path(chosen);
}

std::string PoseModels::command_to_fill(const fs::path& folder) {
  g_autofree char* quoted = g_shell_quote(folder.c_str());
  return "tangible get-models" + (folder == usual_folder() ? "" : std::string(" -o ") + quoted);
}

bool PoseModels::are_in(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / palm_file.name, unreadable) ||
         fs::exists(folder / landmark_file.name, unreadable);
}

PoseModels PoseModels::load(const fs::path& folder) {
  return {load_network(folder, palm_file), load_network(folder, landmark_file)};
}

std::optional<PoseModels> PoseModels::for_engine(HandEngine engine,
                                                 const std::string& chosen_folder) {
  const fs::path folder = folder_for(chosen_folder);
  const bool neural = engine == HandEngine::automatic ? Inference::available && are_in(folder)
                                                      : engine == HandEngine::neural;
  return neural ? std::optional(load(folder)) : std::nullopt;
}

}  // namespace tangible
