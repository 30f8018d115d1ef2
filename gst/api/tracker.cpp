#include "api/tangible/tracker.hpp"

#include <utility>

#include "common/shipped_models.hpp"
#include "hands/hand_tracker.hpp"
#include "image/scene_clock.hpp"
#include "interaction/holds.hpp"
#include "objects/object_chain.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

HandEngine engine_of(Tracker::Engine engine) {
  if (engine == Tracker::Engine::automatic) return HandEngine::automatic;
  return engine == Tracker::Engine::neural ? HandEngine::neural : HandEngine::classic;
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
  std::optional<HandTracker> hands;
  HandTracker::Settings hand_settings;
  std::optional<ObjectChain> objects;
  TimeCheck times;
  SceneClock clock;
  int scene = 0;
  Feedback holds;
};

Tracker::Tracker(const Options& options) : state_(std::make_unique<State>()) {
  if (options.max_hands < 1 || options.max_hands > 8)
    throw std::invalid_argument("max_hands must be from 1 to 8");
  if (!options.hands && options.object_model.empty())
    throw std::invalid_argument("there is nothing to track: set hands or object_model");
  state_->hand_settings.max_hands = options.max_hands;
  if (options.hands)
    state_->hands.emplace(
        HandModel::load(model_path(options.hand_model, HandModel::shipped_name)),
        PoseModels::for_engine(engine_of(options.engine), options.network_folder));
  if (!options.object_model.empty()) state_->objects.emplace(options.object_model, options.camera);
}

Tracker::Tracker() : Tracker(Options()) {}
Tracker::Tracker(Tracker&& other) noexcept = default;
Tracker& Tracker::operator=(Tracker&& other) noexcept = default;
Tracker::~Tracker() = default;

Tracked Tracker::track(const cv::Mat& image, double seconds) {
  State& state = *state_;
  check_image(image);
  state.times.pass(seconds);

  const FrameView frame = FrameView::of(image);
  const Analysis analysis = state.clock.tick(frame, seconds, 1 / usual_frame_rate);
  if (std::exchange(state.scene, analysis.scene) != analysis.scene) {
    if (state.hands) state.hands->reset();
    if (state.objects) state.objects->reset();
  }
  Results results;
  if (state.hands) results = state.hands->track(frame, analysis.time, state.hand_settings);
  results.attach(analysis);
  if (state.objects) state.objects->track(frame, results);
  note_holds(results, state.holds);
  return Tracked(tangible_results_from_json(json_of_frame(results, image.size()).c_str()));
}

void Tracker::reset() {
  state_->clock.reset();
  state_->times = {};
}

}  // namespace tangible
