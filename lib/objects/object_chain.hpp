#pragma once

#include <filesystem>
#include <optional>

#include "core/analysis.hpp"
#include "core/results.hpp"
#include "objects/object_finder.hpp"
#include "objects/pose/object_tracker.hpp"

namespace tangible {

/// The stages of photracker in a row, for programs that do not use the elements.
class ObjectChain {
 public:
  /// `camera_file` may be empty. Throws FileError.
  ObjectChain(const std::filesystem::path& model_file, std::filesystem::path camera_file);

  /// Adds the Objects to `results`, which hold the Analysis and perhaps the WorkingImage.
  void track(const FrameView& frame, Results& results);
  void reset();

 private:
  std::shared_ptr<const ObjectModel> model_;
  std::filesystem::path camera_file_;
  std::optional<Camera> camera_;
  FrameReader reader_;
  WorkingImage image_;
  ChangeSegmenter segmenter_;
  ObjectFinder finder_;
  ObjectTracker tracker_;
  std::optional<LastObjects> last_;
};

}  // namespace tangible
