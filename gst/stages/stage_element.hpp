#pragma once

#include <gst/gst.h>

#include "chain/chain_kind.hpp"

namespace tangible {

constexpr const char* stage_classification = "Filter/Analyzer/Video";

/// Both must live for good.
bool register_stage(GstPlugin* plugin, const ChainKind& chain, const StageKind& stage);

inline Parameter& declare_post_messages(Parameters& parameters, bool& setting) {
  return parameters.flag(
      "post-messages", setting,
      "Post each frame's results on the bus, and events such as entering and leaving");
}

}  // namespace tangible
