#include "api/tangible/tracker.hpp"

#include <list>

#include "api/results_handle.hpp"
#include "api/shipped_models.hpp"
#include "chain/chain.hpp"
#include "report/report.hpp"
#include "trackers/chains.hpp"

namespace tangible {
namespace {

Chain::Options by_name(const Tracker::Options& options) {
  return {{"engine", static_cast<int>(options.engine)},
          {"max-hands", options.max_hands},
          {"effort", options.effort},
          {"hand-model", options.hand_model},
          {"networks", options.network_folder},
          {"objects", options.object_model},
          {"camera", options.camera},
          {"refine", options.refine},
          {"stills", options.stills},
          {"pointer-reach", options.pointer_reach}};
}

void check_image(const cv::Mat& image) {
  if (image.empty() || image.dims != 2) throw std::invalid_argument("the image is empty");
  if (image.type() != CV_8UC3 && image.type() != CV_8UC4 && image.type() != CV_8UC1)
    throw std::invalid_argument("the image must be 8-bit BGR, BGRA or grey");
}

/// Refuses times that would start the tracks afresh in every frame.
class TimeCheck {
 public:
  void pass(double seconds) {
    constexpr int most_gaps_in_a_row = 2;
    if (!std::isfinite(seconds)) throw std::invalid_argument("the time is not a finite number");
    if (seconds <= last_)
      throw std::invalid_argument(
          "the time must grow from frame to frame: call reset() to go back");
    const int gaps =
        std::isfinite(last_) && seconds - last_ > SceneClock::gap_seconds ? gaps_ + 1 : 0;
    if (gaps > most_gaps_in_a_row) {
      throw std::invalid_argument(
          "the frames are over 2 seconds apart: give the time in seconds, or call reset() between "
          "photos");
    }
    gaps_ = gaps;
    last_ = seconds;
  }

 private:
  double last_ = -std::numeric_limits<double>::infinity();
  int gaps_ = 0;
};

}  // namespace

struct Tracker::State {
  std::list<Chain> chains;
  StreamOrigin origin;
  TimeCheck times;
};

Tracker::Tracker(const Options& options) : state_(std::make_unique<State>()) {
  if (!options.hands && options.object_model.empty())
    throw std::invalid_argument("there is nothing to track: set hands or object_model");
  const Host host{shipped_models_folder()};
  if (options.hands) state_->chains.emplace_back(hand_chain(), by_name(options), host);
  if (!options.object_model.empty())
    state_->chains.emplace_back(object_chain(), by_name(options), host);
}

Tracker::Tracker() : Tracker(Options()) {}
Tracker::Tracker(Tracker&& other) noexcept = default;
Tracker& Tracker::operator=(Tracker&& other) noexcept = default;
Tracker::~Tracker() = default;

Tracked Tracker::track(const cv::Mat& image, double seconds) {
  check_image(image);
  state_->times.pass(seconds);
  Results results;
  ImageFrame frame(image, seconds, results, state_->origin);
  for (Chain& chain : state_->chains) chain.run(frame);
  return Tracked(new_c_results(Report::of(&results, image.size())));
}

void Tracker::reset() {
  state_->origin.reset();
  state_->times = {};
}

}  // namespace tangible
