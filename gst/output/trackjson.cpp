#include "common/transform.hpp"
#include "elements.hpp"
#include "report/report_json.hpp"

namespace tangible {
namespace {

class TrackJson : public Encoder {
 public:
  static constexpr ElementInfo info{"trackjson", "Results as JSON Lines",
                                    "Writes one line of JSON for each frame"};

 private:
  [[nodiscard]] const char* output_caps() const override { return "application/x-ndjson"; }
  void encode(const Report& report) override { emit(json_line_of(report) + '\n'); }
};

}  // namespace

bool register_trackjson(GstPlugin* plugin) { return Element::register_kind<TrackJson>(plugin); }

}  // namespace tangible
