#pragma once

#include <gst/gst.h>

#include <vector>

#include "common/element.hpp"

namespace tangible {

/// A bin of stages in a row, which shows some of their properties as its own.
struct ChainBin {
  struct Stage {
    const char* element;
    std::vector<std::string> properties;  ///< each a name, or "name=default" for a choice
  };

  /// The stages must be enrolled already, and this must live for good.
  bool enrol(GstPlugin* plugin) const;

  ElementInfo info;
  std::vector<Stage> stages;
};

}  // namespace tangible
