#include "common/transform.hpp"
#include "common/video_pixels.hpp"
#include "elements.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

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
    if (const Results* results = results_to_show(buffer)) describe_results(*results, size, line);
    return line.dump() + '\n';
  }

  std::uint64_t frames_ = 0;
};

}  // namespace

bool enrol_trackjson(GstPlugin* plugin) { return Element::enrol<TrackJson>(plugin); }

}  // namespace tangible
