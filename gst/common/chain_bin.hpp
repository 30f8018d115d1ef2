#pragma once

#include <gst/gst.h>

#include <vector>

#include "common/element.hpp"

namespace tangible {

/// A bin of stages in a row, which shows some of their properties as its own.
struct ChainBin {
  struct Property {
    Property(const char* name, const char* other_default = nullptr)
        : name(name), other_default(other_default) {}

    const char* name;
    const char* other_default;  ///< for a choice, in place of the stage's own
  };
  struct Stage {
    const char* element;
    std::vector<Property> properties;
  };

  /// The stages must be enrolled already, and this must live for good.
  bool enrol(GstPlugin* plugin) const;

  ElementInfo info;
  std::vector<Stage> stages;
};

}  // namespace tangible
