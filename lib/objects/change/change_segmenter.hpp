#pragma once

#include <memory>
#include <vector>

#include "core/recycler.hpp"
#include "image/working_image.hpp"

namespace tangible {

struct Change {
  static constexpr float pixel_side = 2;

  /// The share of a box that the mask covers.
  [[nodiscard]] float share_of(const Box& box) const;

  cv::Mat1b mask;            ///< whole things that move, or did so lately
  std::vector<Box> regions;  ///< squares around those with a fitting number of corners
  bool moving = false;       ///< whether any of the mask moved in this frame
  bool relit = false;
};

/// Section 2.1 of the paper. A difference between two frames shows only the edges of a plain or
/// slow object, so the regions are completed against a picture of the scene at rest.
class ChangeSegmenter {
 public:
  struct Settings {
    int noise_floor = 8;
    int min_corners = 2;
    int max_corners = 200;
    double hold = 10;  ///< seconds after which a thing that has stopped joins the background
  };

  std::shared_ptr<const Change> segment(const FrameView& frame, cv::Size analysis, float seconds,
                                        const Settings& settings);

 private:
  using Outline = std::vector<cv::Point>;

  bool follow_light();
  void settle(const cv::Mat1b& held);
  int find_seeds(int noise_floor);
  void find_foreground(int floor);
  void judge(const Outline& outline, const Settings& settings, Change& change);
  [[nodiscard]] bool is_ghost(const Outline& outline) const;
  [[nodiscard]] int count_corners(const cv::Rect& area, const cv::Mat1b& inside) const;
  void leave_out_uncovered(const cv::Rect& area, cv::Mat1b& inside) const;
  void absorb(const cv::Rect& area, const cv::Mat1b& where);

  FrameReader reader_;
  Plane<std::uint8_t> read_;
  cv::Mat1b grey_;
  cv::Mat1b earlier_;  ///< each pixel as it was when it last changed, so that slow changes add up
  cv::Mat1b background_;
  cv::Mat1d moved_at_;
  cv::Mat1b difference_;
  cv::Mat1b seeds_;
  cv::Mat1b foreground_;
  cv::Mat1b scratch_;
  double time_ = 0;
  double settled_at_ = 0;
  Recycler<Change> results_;
};

}  // namespace tangible
