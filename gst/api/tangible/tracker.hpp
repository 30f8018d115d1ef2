// Both trackers on OpenCV images, with no GStreamer. Link with `pkg-config --libs tangible`.
#ifndef TANGIBLE_TRACKER_HPP
#define TANGIBLE_TRACKER_HPP

#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "results.h"

namespace tangible {

/// One frame's results. The pointers in its structs live as long as it, or a copy, does.
class Tracked {
 public:
  /// Takes over `results`, which may be null.
  explicit Tracked(TangibleResults* results) : results_(results, tangible_results_free) {
    if (results == nullptr) return;
    for (size_t index = 0; index < tangible_results_hand_count(results); ++index)
      hands.push_back(*tangible_results_hand(results, index));
    for (size_t index = 0; index < tangible_results_object_count(results); ++index)
      objects.push_back(*tangible_results_object(results, index));
  }

  [[nodiscard]] std::string json() const {
    return results_ ? tangible_results_json(results_.get()) : "{}";
  }

  std::vector<TangibleHand> hands;
  std::vector<TangibleObject> objects;

 private:
  std::shared_ptr<TangibleResults> results_;
};

/// Follows one video. Use it from one thread at a time; trackers share nothing.
class TANGIBLE_API Tracker {
 public:
  enum class Engine {
    automatic,  ///< neural if its networks are installed
    classic,
    neural,  ///< adds joints; needs `tangible get-models`
  };

  /// Empty paths choose the defaults, as they do for the elements.
  struct Options {
    bool hands = true;
    Engine engine = Engine::automatic;
    int max_hands = 2;           ///< 1 to 8
    std::string hand_model;      ///< from `tangible train-hands`
    std::string network_folder;  ///< from `tangible get-models`
    std::string object_model;  ///< from `tangible train-objects`; with none, no objects are tracked
    std::string camera;        ///< a camera.json
    double effort = 0.1;       ///< these four are the elements' properties of the same names
    bool refine = true;
    bool stills = false;
    double pointer_reach = 0.4;
  };

  /// Throws std::invalid_argument for a bad option, and std::runtime_error for a bad file.
  explicit Tracker(const Options& options);
  Tracker();
  Tracker(Tracker&& other) noexcept;
  Tracker& operator=(Tracker&& other) noexcept;
  ~Tracker();

  /// `image` is 8-bit BGR, BGRA or grey, and `seconds` grows from call to call. Throws
  /// std::invalid_argument otherwise, and at the third gap of over 2 seconds in a row. Tracks start
  /// afresh after such a gap, and when the image's shape changes.
  Tracked track(const cv::Mat& image, double seconds);
  /// Starts the tracks afresh, as after a cut or a seek. Ids are not used again.
  void reset();

 private:
  struct __attribute__((visibility("hidden"))) State;
  std::unique_ptr<State> state_;
};

}  // namespace tangible

#endif
