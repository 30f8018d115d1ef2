#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geometry/camera.hpp"

namespace tangible {

struct ObjectModel;

/// A rough pose from the search, for the tracker to check. It does not depend on the camera.
struct Hypothesis {
  int object;
  float evidence;          ///< see ViewMatch
  Point middle;            ///< of the shape, in analysis coordinates
  float pixels_per_metre;  ///< of the analysis grid's rows
  float breadth;           ///< see visible_breadth()
  Matrix3 rotation;        ///< in a camera that looks straight at the object
};

/// What the recogniser offers, and the model that it used.
struct ObjectCandidates {
  struct Candidate {
    int object;
    float score;
    Box box;
  };

  std::shared_ptr<const ObjectModel> model;
  std::vector<Candidate> list;  ///< best first
  std::vector<Hypothesis> hypotheses{};
  bool is_still = false;  ///< the frame has nothing to do with those before it
};

/// A pose that was checked and not taken.
struct Refusal {
  enum class Reason { unlike, too_little_seen, beaten, too_many };

  static constexpr const char* describe(Reason reason) {
    constexpr std::array texts{"looks unlike the picture", "too little of it is seen",
                               "another pose fits there better", "too many objects are in view"};
    return texts.at(static_cast<std::size_t>(reason));
  }

  std::string label;
  Box box;
  float probability;
  Reason reason;
};

struct TrackedObject {
  int id = 0;
  std::string label;
  Box box;
  float score = 0;
  bool moving = false;
  Pose mesh_to_camera = Pose::Identity();
  bool has_translation = true;  ///< not for an object that was taught from cropped photos
  std::array<Point, 4>
      axes;       ///< in the picture: the object's middle, and the tips of its x, y and z
  Bounds bounds;  ///< in its mesh's frame
  std::optional<std::array<Point, 2>>
      ray;               ///< a pointer's, from its tip to what it hits or its reach
  int number = -1;       ///< of its kind
  bool is_y_up = false;  ///< of its mesh
};

struct Pointing {
  int pointer_id;
  int target_id;
};

struct Objects {
  std::vector<TrackedObject> list;
  std::vector<Pointing> pointing;
  Camera camera;
  std::vector<Refusal> refusals{};  ///< in this frame
};

/// The tracker's latest answer, which it feeds back to the recogniser.
struct ObjectFeedback {
  struct Place {
    Box box;
    bool sure;  ///< of the object and its pose, so that another look would add nothing
  };

  /// Where an object was lately lost, and how large it was.
  struct Loss {
    Box box;
    float span;
  };

  double time = 0;
  std::vector<Place> places;
  std::vector<Loss> losses;
  /// The spans that the missing objects would have at the distance of the others.
  std::vector<float> likely_spans;
  float picture_shape = 0;  ///< its true width over its height, by the camera's focal lengths
  bool refines = true;
  bool all_found = false;  ///< each enrolled object at least once
  bool lost_one = false;   ///< lately, and not by its leaving the picture
};

}  // namespace tangible
