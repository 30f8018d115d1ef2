#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geometry/camera.hpp"

namespace tangible {

struct ObjectModel;

/// What the recogniser offers, and the model that it used.
struct ObjectCandidates {
  struct Candidate {
    int object;
    float score;
    Box box;
  };

  std::shared_ptr<const ObjectModel> model;
  std::vector<Candidate> list;  ///< best first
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
      ray;  ///< a pointer's, from its tip to what it hits or its reach
};

struct Pointing {
  int pointer_id;
  int target_id;
};

struct Objects {
  std::vector<TrackedObject> list;
  std::vector<Pointing> pointing;
  Camera camera;
};

/// The tracker's latest answer, which it feeds back to the recogniser.
struct LastObjects {
  struct Place {
    Box box;
    bool sure;  ///< of the object and its pose, so that another look would add nothing
  };

  std::vector<Place> places;
  bool all_found = false;  ///< each enrolled object at least once
  bool lost_one = false;   ///< lately, and not by its leaving the picture
};

}  // namespace tangible
