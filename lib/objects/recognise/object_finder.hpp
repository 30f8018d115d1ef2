#pragma once

#include <functional>
#include <vector>

#include "detect/places.hpp"
#include "detect/scanner.hpp"
#include "objects/change/change_segmenter.hpp"
#include "objects/objects.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// Offers the objects that the tracker does not know yet. Proposals come from the moving regions,
/// and from a cascade that also finds what lies still or in a hand.
class ObjectFinder {
 public:
  struct Settings {
    double threshold = 0.5;
    double min_size = 0.075;  ///< of an object, over the frame's shorter side
    bool scan = true;
  };

  struct Input {
    const FrameView* frame;
    std::function<const WorkingImage&()> image;  ///< called only for a scan
    cv::Size analysis;
    double time;
    const Change* change;
    const LastObjects* last;  ///< with none, every frame is searched in full
  };

  explicit ObjectFinder(std::shared_ptr<const ObjectModel> model);

  ObjectCandidates find(const Input& input, const Settings& settings);
  void reset() { schedule_ = {}; }

 private:
  enum class Search { none, changes, sweep, full };

  struct Schedule {
    int full_searches = 0;
    unsigned turn = 0;
    double searched_at = 0;
    double swept_at = 0;
    double eager_until = 0;
    std::size_t known = 0;
    double steady_since = 0;
    Places dismissed;
  };

  /// Both the proposal and the box that is seen are in analysis coordinates.
  Sighting look_at(const Box& proposal, const Input& input, const Settings& settings);
  Search choose_search(const Input& input);
  [[nodiscard]] bool has_unexplained_change(const Input& input);
  std::vector<Box> propose(const Input& input, Search search, const Settings& settings);

  Recogniser recogniser_;
  acf::Cascade lenient_;  ///< for the few searches that must miss nothing
  acf::Scanner scanner_;
  Schedule schedule_;
  cv::Mat1b unexplained_;
};

}  // namespace tangible
