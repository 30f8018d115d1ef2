#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "hands/hands.hpp"

namespace tangible::test {

constexpr const char* hand_chain = " ! macsflow ! skinseg ! shapepf ! acfdetect ! afmfuse";

/// A hand list per frame.
using Tracks = std::vector<std::vector<Hand>>;

/// The start of a launch line: generated hands, with `caps` fields and `properties` of the source.
std::string hands_source(int frames, const std::string& caps = "width=320,height=240",
                         const std::string& properties = "");

/// The hands, or another list of boxes, in a line of JSON Lines.
std::vector<Hand> parse_hands(const std::string& line, const char* list = "hands");
/// Appends trackjson to the launch line and runs it.
Tracks tracks_of(const std::string& description);

/// The F1 of reports whose centres lie in a true box that no other report has claimed.
double agreement(const Tracks& found, const Tracks& truth);

}  // namespace tangible::test
