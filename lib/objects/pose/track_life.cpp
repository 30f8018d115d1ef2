#include "objects/pose/track_life.hpp"

#include <array>
#include <utility>

#include "core/log.hpp"

namespace tangible {
namespace {

/// In seconds since an object was last seen.
struct Grace {
  double reported;
  double keeps_id;
};

constexpr Grace lost_grace{0.15, 4};
/// As long as framediffseg remembers it, which would see no change if it came back.
constexpr Grace hidden_grace{0.9, 10};
constexpr double rests_after = 0.7;

}  // namespace

TrackLife::TrackLife(int id, const char* label, double time, const char* cause)
    : id_(id), label_(label), time_(time), seen_at_(time), moved_at_(time) {
  object_log.info("%s %d is found: %s", label_, id_, cause);
}

void TrackLife::observe(Observation observation, double time) {
  time_ = time;
  if (observation == Observation::unseen) {
    if (unseen_for() > (is_at_rest() ? hidden_grace : lost_grace).keeps_id)
      return end("it has not been seen for long");
    return become(is_at_rest() ? State::hidden : State::lost, "the picture no longer shows it");
  }
  seen_at_ = time;
  if (observation == Observation::moved) moved_at_ = time;
  const bool rests =
      observation == Observation::still && (is_at_rest() || time - moved_at_ > rests_after);
  const char* change = rests ? "its pose no longer changes" : "its pose has changed";
  become(rests ? State::resting : State::moving, is_seen() ? change : "it is seen again");
}

bool TrackLife::is_reported() const {
  return !has_ended() && unseen_for() <= (is_at_rest() ? hidden_grace : lost_grace).reported;
}

void TrackLife::become(State next, const char* cause) {
  constexpr std::array names{"moves", "rests", "is hidden or gone", "is lost", "ends"};
  if (std::exchange(state_, next) != next)
    object_log.info("%s %d %s: %s", label_, id_, names.at(static_cast<std::size_t>(next)), cause);
}

}  // namespace tangible
