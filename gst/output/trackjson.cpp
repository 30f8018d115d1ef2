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
    JsonWriter json;
    json.object([&] {
      json.key("frame").integer(frames_++);
      json.key("pts").number(
          GST_CLOCK_TIME_IS_VALID(position) ? static_cast<double>(position) / GST_SECOND : NAN, 6);
      describe_frame(results_to_show(buffer), picture_size(buffer), json);
    });
    emit(json.line() + '\n');
  }

  long long frames_ = 0;
};

}  // namespace

bool enrol_trackjson(GstPlugin* plugin) { return Element::enrol<TrackJson>(plugin); }

}  // namespace tangible
