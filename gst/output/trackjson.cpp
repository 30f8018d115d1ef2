#include "common/transform.hpp"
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
  void encode(GstBuffer* buffer, GstClockTime position) override {
    Json line;
    line["frame"] = frames_++;
    line["pts"] = GST_CLOCK_TIME_IS_VALID(position)
                      ? Json(rounded(static_cast<double>(position) / GST_SECOND, 1e6))
                      : Json();
    describe_frame(results_to_show(buffer), picture_size(buffer), line);
    emit(text_of(line) + '\n');
  }

  std::uint64_t frames_ = 0;
};

}  // namespace

bool enrol_trackjson(GstPlugin* plugin) { return Element::enrol<TrackJson>(plugin); }

}  // namespace tangible
