#pragma once

#include <vector>

#include "output/json_tree.hpp"

namespace tangible {

/// What happened between two frames' descriptions. An event is the entry that it is about, after
/// an "event" and a "kind" field. What ends comes before what begins.
std::vector<Json> events_between(const Json& earlier, const Json& later);

}  // namespace tangible
