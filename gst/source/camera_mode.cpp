#include "source/camera_mode.hpp"

#include <cmath>
#include <optional>
#include <tuple>

#include "common/video_pixels.hpp"

namespace tangible {

GstCaps* choose_camera_mode(const GstCaps* modes, cv::Size size, int rate) {
  constexpr int least_tracking_rate = 25;
  g_autoptr(GstCaps) usable = supported_video_caps();
  gst_caps_append(usable, gst_caps_new_empty_simple("image/jpeg"));
  g_autoptr(GstCaps) offered = gst_caps_normalize(
      gst_caps_intersect_full(const_cast<GstCaps*>(modes), usable, GST_CAPS_INTERSECT_FIRST));
  std::optional<std::tuple<double, double, double, bool, guint>> best;
  for (guint index = 0; index < gst_caps_get_size(offered); ++index) {
    GstStructure* mode = gst_caps_get_structure(offered, index);
    gst_structure_fixate_field_nearest_int(mode, "width", size.width);
    gst_structure_fixate_field_nearest_int(mode, "height", size.height);
    gst_structure_fixate_field_nearest_fraction(mode, "framerate", rate, 1);
    cv::Size own;
    int frames = 0;
    int seconds = 1;
    if (!gst_structure_get(mode, "width", G_TYPE_INT, &own.width, "height", G_TYPE_INT, &own.height,
                           "framerate", GST_TYPE_FRACTION, &frames, &seconds, nullptr))
      continue;
    const double own_rate = static_cast<double>(frames) / seconds;
    const double across = std::log(static_cast<double>(own.width) / size.width);
    const double down = std::log(static_cast<double>(own.height) / size.height);
    // A rate above the usual ones was asked for, and comes before the size.
    const int needed_rate = rate > 30 ? rate : std::min(rate, least_tracking_rate);
    // Another shape would not fit a camera file, so that counts for more than another size.
    const std::tuple cost(std::max(0.0, std::round(needed_rate - own_rate)),
                          std::abs(across) + 10 * std::abs(across - down),
                          std::abs(own_rate - rate), gst_structure_has_name(mode, "image/jpeg"),
                          index);
    if (!best || cost < *best) best = cost;
  }
  return best ? gst_caps_copy_nth(offered, std::get<guint>(*best)) : nullptr;
}

}  // namespace tangible
