#include <optional>
#include <utility>

#include "common/transform.hpp"
#include "elements.hpp"
#include "report/table.hpp"

namespace tangible {
namespace {

class TrackCsv : public Encoder {
 public:
  static constexpr ElementInfo info{"trackcsv", "Results as a table",
                                    "Writes a row for each hand and object in each frame"};

 private:
  enum class Format { csv, mot };

  void declare(Parameters& parameters) override {
    parameters
        .choice("format", format_, "TangibleTableFormat",
                {{"csv", "With titles, gestures and poses"}, {"mot", "MOTChallenge's boxes"}},
                "The columns")
        .read_at_start();
  }
  [[nodiscard]] const char* output_caps() const override { return "text/csv"; }
  void start() override {
    mot_ = format_ == Format::mot ? std::optional(MotWriter()) : std::nullopt;
    unsent_ = mot_ ? "" : csv_titles();
  }
  void encode(const Report& report) override {
    unsent_ += mot_ ? mot_->rows(report) : csv_rows(report);
    if (!unsent_.empty()) emit(std::exchange(unsent_, ""));
  }

  Format format_ = Format::csv;
  std::optional<MotWriter> mot_;
  std::string unsent_;
};

}  // namespace

bool register_trackcsv(GstPlugin* plugin) { return Element::register_kind<TrackCsv>(plugin); }

}  // namespace tangible
