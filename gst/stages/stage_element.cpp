#include "stages/stage_element.hpp"

#include <map>

#include "api/shipped_models.hpp"
#include "chain/stage.hpp"
#include "common/buffer_frame.hpp"
#include "common/neighbours.hpp"
#include "common/transform.hpp"
#include "stages/bus_reporter.hpp"
#include "stages/region_mirror.hpp"

namespace tangible {
namespace {

/// For each tracker, the last of its stages that the frame has passed.
struct PassedStages {
  std::map<const ChainKind*, const StageKind*> last;
};

class PipelineFrame : public BufferFrame {
 public:
  using BufferFrame::BufferFrame;

  [[nodiscard]] std::vector<Region> foreign_regions() const override {
    return foreign_regions_on(buffer(), stored_size(), results());
  }
  [[nodiscard]] bool is_mirrored() const override { return is_mirrored_beyond(sink_pad); }

  GstPad* sink_pad = nullptr;
};

/// Runs any stage on each buffer, and leaves the pixels be.
class StageElement : public Filter {
 public:
  static constexpr Family family{gst_base_transform_get_type, stage_classification,
                                 init_filter_class};

  StageElement(const ChainKind& chain, const StageKind& kind)
      : chain_(&chain), kind_(&kind), stage_(kind.make()) {}

 private:
  void declare(Parameters& parameters) override {
    stage_->declare(parameters);
    declare_post_messages(parameters, post_messages_);
  }
  void start() override {
    reporter_.reset();
    static const std::filesystem::path shipped_models = shipped_models_folder();
    stage_->begin_run({shipped_models, [this](Host::Level level, const std::string& text) {
                         return level == Host::Level::info ? inform(text) : warn(text);
                       }});
    is_first_frame_ = true;
    mirror_ = {};
  }
  void reset() override {
    origin_.reset();
    stage_->break_scene();
  }

  void filter(GstBuffer* buffer) override {
    const cv::Size size = picture_size(buffer);
    if (const Results* spared = spared_results(buffer)) {
      Results copy = *spared;
      writable_results(buffer, size) = std::move(copy);
    }
    if (std::exchange(is_first_frame_, false) && find_results(buffer) == nullptr)
      warn_of_slow_camera();
    PipelineFrame frame(buffer, video_info(), origin_, orientation());
    frame.sink_pad = sink_pad();
    check_order(frame.results());
    try {
      stage_->run(frame);
    } catch (const MissingInput& error) {
      throw PipelineError(error.what() + (" " + order_advice() + " ") + lost_results_advice);
    }
    mirror_.add_tracks(kind_->role, frame.results(), size, buffer);
    keep_spare_results(buffer);

    if (!post_messages_) return finish();
    if (!reporter_) reporter_.emplace(GST_BASE_TRANSFORM(object()));
    reporter_->post(Report::of(&frame.results(), size), buffer);
  }
  void finish() override {
    if (reporter_) reporter_->finish();
    reporter_.reset();
  }

  void check_order(Results& results) const {
    const auto* so_far = results.find<PassedStages>();
    PassedStages passed = so_far != nullptr ? *so_far : PassedStages();
    if (const StageKind* last = std::exchange(passed.last[chain_], kind_);
        last != nullptr && last > kind_)
      throw PipelineError(std::string(kind_->info.name) + " must come before " + last->info.name +
                          ". " + order_advice());
    results.attach(std::move(passed));
  }

  [[nodiscard]] std::string order_advice() const {
    std::string line;
    for (const StageKind& stage : chain_->stages)
      line.append(line.empty() ? "" : " ! ").append(stage.info.name);
    return "The order is: " + line + ".";
  }

  void warn_of_slow_camera() {
    constexpr int least_rate = 20;
    const GstVideoInfo& info = video_info();
    if (info.fps_n == 0 || info.fps_n / info.fps_d >= least_rate) return;
    visit_neighbours(sink_pad(), [&](GstElement* element) {
      if (kind_of(element) == "v4l2src") {
        warn("the camera gives " + std::to_string(info.fps_n / info.fps_d) +
             " frames a second, too few to follow quick moves. trackcamsrc picks a quicker mode");
      }
      return kind_of(element) != "trackcamsrc";
    });
  }

  const ChainKind* chain_;
  const StageKind* kind_;
  std::unique_ptr<Stage> stage_;
  bool post_messages_ = false;
  bool is_first_frame_ = true;
  StreamOrigin origin_;
  RegionMirror mirror_;
  std::optional<BusReporter> reporter_;
};

}  // namespace

bool register_stage(GstPlugin* plugin, const ChainKind& chain, const StageKind& stage) {
  return Element::register_kind(plugin, stage.info, StageElement::family, [&chain, &stage] {
    return std::make_unique<StageElement>(chain, stage);
  });
}

}  // namespace tangible
