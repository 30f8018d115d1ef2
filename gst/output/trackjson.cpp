#include <nlohmann/json.hpp>

#include "common/frame.hpp"
#include "common/transform.hpp"
#include "common/video_pixels.hpp"
#include "elements.hpp"
#include "hands/hands.hpp"

namespace tangible {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit;
}

void describe(const Box& box, float score, Json& entry) {
  const auto pixels = [](float value) { return rounded(value, 10); };
  entry["x"] = pixels(centre(box).x);
  entry["y"] = pixels(centre(box).y);
  entry["box"] = {pixels(box.x), pixels(box.y), pixels(box.width), pixels(box.height)};
  entry["score"] = rounded(score, 1000);
}

void describe(const Results& results, cv::Size size, Json& line) {
  const FrameScale to_frame(results.find<Analysis>()->size, size);
  const auto* hands = results.find<Hands>();
  if (hands != nullptr) {
    Json& list = line["hands"] = Json::array();
    for (const Hand& hand : hands->list)
      describe(to_frame(hand.box), hand.score, list.emplace_back(Json{{"id", hand.id}}));
  }
  const auto* candidates = results.find<Candidates>();
  if (candidates != nullptr && (hands == nullptr || !hands->fused)) {
    Json& list = line["candidates"] = Json::array();
    for (const Candidate& candidate : candidates->list)
      describe(to_frame(candidate.box), candidate.score, list.emplace_back());
  }
}

class TrackJson : public Encoder {
 public:
  static constexpr ElementInfo info{"trackjson", "Results as JSON Lines",
                                    "Writes one line of JSON for each frame"};

 private:
  [[nodiscard]] const char* output_caps() const override { return "application/x-ndjson"; }
  void start() override { frames_ = 0; }
  std::string encode(GstBuffer* buffer, GstClockTime position) override {
    const cv::Size size = describe_picture(video_info(), buffer).visible.size();
    Json line;
    line["frame"] = frames_++;
    line["pts"] = GST_CLOCK_TIME_IS_VALID(position)
                      ? Json(rounded(static_cast<double>(position) / GST_SECOND, 1e6))
                      : Json();
    line["width"] = size.width;
    line["height"] = size.height;
    if (const Results* results = results_to_show(buffer)) describe(*results, size, line);
    return line.dump() + '\n';
  }

  std::uint64_t frames_ = 0;
};

}  // namespace

bool enrol_trackjson(GstPlugin* plugin) { return Element::enrol<TrackJson>(plugin); }

}  // namespace tangible
