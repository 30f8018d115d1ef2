#pragma once

#include <memory>

#include "common/frame.hpp"
#include "common/transform.hpp"
#include "output/region_mirror.hpp"

namespace tangible {

class BusReporter;

/// A stage of a tracker: it reads results off a frame and attaches its own, and leaves the pixels
/// be.
class Analyser : public Filter {
 public:
  static constexpr Family family{gst_base_transform_get_type, "Filter/Analyzer/Video",
                                 init_filter_class};

  Analyser();
  ~Analyser() override;

 protected:
  virtual void analyse(Frame& frame) = 0;
  /// Forgets what earlier frames showed.
  virtual void forget() {}

 private:
  void declare_for_family(Properties& properties) final;
  void start_for_family() final;
  void reset() final;
  void filter(GstBuffer* buffer) final;
  void warn_of_slow_camera();
  void finish() final;

  bool post_messages_ = false;
  int scene_ = 0;  ///< none, as they count from 1
  StreamOrigin origin_;
  FirstSightings first_sightings_;
  std::unique_ptr<BusReporter> reporter_;
};

}  // namespace tangible
