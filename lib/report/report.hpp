#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/types.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/results.hpp"

namespace tangible {

/// All that users are told of a frame. Every output is written from this. Places are in the pixels
/// of the upright picture, and numbers are rounded as they are printed. A list is absent if its
/// stage did not run, or a later one has used it. See docs/results.md.
struct Report {
  using Rectangle = std::array<double, 4>;  ///< x, y, width, height

  struct Hand {
    std::optional<int> id;  ///< a candidate has none
    double x = 0;
    double y = 0;
    Rectangle box{};
    double score = 0;
    std::optional<std::string> gesture;
    std::optional<std::string> swipe;
    std::optional<std::string> side;
    std::optional<std::vector<std::array<double, 2>>> joints;
  };

  struct Pose {
    std::optional<std::array<double, 3>> translation;
    std::array<double, 4> rotation{};  ///< x, y, z, w
  };

  struct Object {
    int id = 0;
    std::string label;
    Rectangle box{};
    double score = 0;
    bool moving = false;
    Pose pose;
    std::optional<Pose> table;
    std::optional<int> held_by;
    int class_id = -1;  ///< for TUIO
  };

  struct Pointing {
    std::string pointer;
    std::string target;
    int pointer_id = 0;
    int target_id = 0;
  };

  struct Region {
    std::optional<std::string> label;
    Rectangle box{};
    std::optional<double> score;
  };

  /// `results` may be null. `stored` is the size of the picture that they ride on.
  static Report of(const Results* results, cv::Size stored);

  /// The id of what that object points at.
  [[nodiscard]] std::optional<int> target_of(const Object& object) const;

  std::optional<std::int64_t> frame;  ///< these two are known only to what writes a stream
  std::optional<double> pts;          ///< not a number if the frame has no timestamp
  int width = 0;
  int height = 0;
  std::optional<std::vector<Hand>> hands;
  std::optional<std::vector<Hand>> candidates;
  std::optional<std::vector<Object>> objects;
  std::optional<std::vector<Pointing>> pointing;
  std::optional<std::vector<Region>> recognised;
  std::optional<std::vector<Region>> regions;
  double time = 0;  ///< of the Analysis, for speeds
};

/// Empty if the list is absent.
template <class Entry>
const std::vector<Entry>& entries_of(const std::optional<std::vector<Entry>>& list) {
  static const std::vector<Entry> none;
  return list ? *list : none;
}

}  // namespace tangible
