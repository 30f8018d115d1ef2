#include "support/tracks.hpp"

#include <nlohmann/json.hpp>

#include "support/pipeline.hpp"

namespace tangible::test {

std::string hands_source(int frames, const std::string& caps, const std::string& properties) {
  return "tracktestsrc pattern=hands num-buffers=" + std::to_string(frames) + " " + properties +
         " ! video/x-raw," + caps;
}

std::vector<Hand> parse_hands(const std::string& line, const char* list) {
  std::vector<Hand> hands;
  const auto frame = nlohmann::json::parse(line);
  for (const auto& entry : frame.at(list)) {
    const auto box = entry.at("box").get<std::array<float, 4>>();
    if (!entry.value("ignore", false))
      hands.push_back(
          {entry.value("id", 0), {box[0], box[1], box[2], box[3]}, entry.value("score", 1.0F)});
  }
  return hands;
}

Tracks tracks_of(const std::string& description) {
  Tracks tracks;
  for (const std::string& line : output_of(description + " ! trackjson"))
    tracks.push_back(parse_hands(line));
  return tracks;
}

double agreement(const Tracks& found, const Tracks& truth) {
  double right = 0;
  std::size_t total = 0;
  for (std::size_t frame = 0; frame < truth.size(); ++frame) {
    std::vector<Hand> unclaimed = truth[frame];
    total += unclaimed.size() + found.at(frame).size();
    for (const Hand& hand : found[frame]) {
      const auto label = std::ranges::find_if(
          unclaimed, [&](const Hand& each) { return each.box.contains(centre(hand.box)); });
      if (label == unclaimed.end()) continue;
      unclaimed.erase(label);
      ++right;
    }
  }
  return 2 * right / static_cast<double>(total);
}

}  // namespace tangible::test
