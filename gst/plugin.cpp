#include "core/log.hpp"
#include "elements.hpp"
#include "stages/tracker_bin.hpp"
#include "trackers/chains.hpp"

#define PACKAGE "gst-tangible"

namespace tangible {
namespace {

void forward_to_debug_category(const Log& log, const char* description) {
  GstDebugCategory* category = nullptr;
  GST_DEBUG_CATEGORY_INIT(category, log.domain, 0, description);
  const auto forward = [](const char*, GLogLevelFlags level, const char* text, gpointer to) {
    GST_CAT_LEVEL_LOG(static_cast<GstDebugCategory*>(to),
                      (level & G_LOG_LEVEL_INFO) != 0 ? GST_LEVEL_INFO : GST_LEVEL_DEBUG, nullptr,
                      "%s", text);
  };
  g_log_set_handler(log.domain, static_cast<GLogLevelFlags>(G_LOG_LEVEL_INFO | G_LOG_LEVEL_DEBUG),
                    forward, category);
}

gboolean register_elements(GstPlugin* plugin) {
  forward_to_debug_category(hand_log, "Why hands are found, refused and lost");
  forward_to_debug_category(object_log, "Why objects are found, refused and lost");
  return register_tracker(plugin, hand_chain()) && register_tracker(plugin, object_chain()) &&
         register_trackoverlay(plugin) && register_trackjson(plugin) && register_trackcsv(plugin) &&
         register_tuioenc(plugin) && register_trackcamsrc(plugin) && register_tracktestsrc(plugin);
}

}  // namespace
}  // namespace tangible

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, tangible,
                  "Turns a camera into an input device", tangible::register_elements,
                  TANGIBLE_VERSION, "LGPL", PACKAGE, PACKAGE)
