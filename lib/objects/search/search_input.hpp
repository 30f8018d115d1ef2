#pragma once

#include <functional>

#include "objects/change/change_segmenter.hpp"
#include "objects/objects.hpp"

namespace tangible {

struct SearchSettings {
  double threshold = 0.5;
  double min_size = 0.05;  ///< of an object, over the frame's shorter side
  bool scan = true;        ///< also where nothing moves
  bool stills = false;     ///< each frame is a photo, to be searched in full
};

struct SearchInput {
  const FrameView* frame;
  std::function<const WorkingImage&()> image;  ///< called only if it is needed
  cv::Size analysis;
  double time;
  const Change* change;        ///< may be null
  const ObjectFeedback* last;  ///< null if the tracker has not answered
  bool last_is_old = false;    ///< so that it tells of the camera, but not of where objects are
};

}  // namespace tangible
