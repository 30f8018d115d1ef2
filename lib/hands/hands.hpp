#pragma once

#include <optional>
#include <vector>

#include "detect/places.hpp"
#include "geometry/box.hpp"
#include "hands/skeleton.hpp"

namespace tangible {

/// The paper gives its constants in pixels; they are taken to be of a frame with 480 rows.
constexpr float paper_pixel = 0.5F;
/// Rates that are given per frame are meant at this many frames a second.
constexpr float usual_frame_rate = 30;

/// At most a few, as a longer gap tells no more. The first frame counts as one.
inline float usual_frames_between(std::optional<double> earlier, double later) {
  return earlier ? std::clamp(static_cast<float>(later - *earlier) * usual_frame_rate, 0.0F, 3.0F)
                 : 1;
}

enum class Posture { open, fist, point, pinch };
/// As seen in the picture.
enum class Swipe { left, right, up, down };

struct Hand {
  int id = 0;
  Box box;
  float score = 0;
  std::optional<Skeleton> skeleton{};
  std::optional<Posture> posture{};  ///< for as long as it is held
  std::optional<Swipe> swipe{};      ///< in the one frame where it is recognised
};

/// The tracker's answer.
struct Hands {
  std::vector<Hand> list;
};

/// What a detector offers: no ids, and no promise that any of it is a hand.
struct Candidate {
  Box box;
  float score = 0;
};

struct Candidates {
  std::vector<Candidate> list;  ///< best first
};

/// What the palm and landmark networks make of one place.
struct NeuralDetection {
  [[nodiscard]] bool is_hand() const { return skeleton.has_value(); }

  Box box;
  float palm = 0;                      ///< the palm network's score, if it was asked
  float presence = 0;                  ///< the landmark network's
  std::optional<Skeleton> skeleton{};  ///< if that is enough for a hand
};

/// What the palm and landmark networks saw where they looked. In most frames they did not look.
struct NeuralDetections {
  std::vector<NeuralDetection> list;
  Places rejected{};  ///< where they lately looked and saw nothing of a hand
};

/// The fusion's latest answer, which it feeds back to the stages before it.
struct HandFeedback {
  struct Track {
    Box box;
    Point velocity{};  ///< per second
    float score = 0;   ///< the cheap detector's
    std::optional<Skeleton> skeleton{};
    /// How much has changed since the networks looked. 2 or so is worth a look.
    float uncertainty = 0;
    int failures = 0;        ///< looks in a row that found no hand
    bool confirmed = false;  ///< by the networks, so lately that it is safe to learn from
  };
  struct Focus {
    Point middle;
    float radius;
  };

  double time = 0;
  std::vector<Track> tracks{};   ///< surest first, with those that are not yet reported
  std::optional<Focus> focus{};  ///< section 3.3.5: skin outside it counts as background
  int max_hands = 0;
  bool full = false;                 ///< the networks have confirmed as many hands as are wanted
  std::optional<Places> rejected{};  ///< by the networks, if those run
};

}  // namespace tangible
