#pragma once

#include <gst/gst.h>

#include "chain/chain_kind.hpp"

namespace tangible {

/// Registers an element for each stage, and a bin of them that has the tracker's options as its
/// properties. The chain must live for good.
bool register_tracker(GstPlugin* plugin, const ChainKind& chain);

}  // namespace tangible
