#include <algorithm>
#include <array>

#include "elements.hpp"

#define PACKAGE "gst-tangible"

namespace tangible {
namespace {

gboolean enrol_elements(GstPlugin* plugin) {
  constexpr std::array enrolments{
      enrol_macsflow,    enrol_skinseg,     enrol_shapepf,      enrol_acfdetect,    enrol_handpose,
      enrol_afmfuse,     enrol_handgesture, enrol_handtracker,  enrol_framediffseg, enrol_phorecog,
      enrol_phopose,     enrol_photracker,  enrol_trackoverlay, enrol_trackjson,    enrol_tuioenc,
      enrol_trackcamsrc, enrol_tracktestsrc};
  return std::ranges::all_of(enrolments, [&](auto enrol) { return enrol(plugin); });
}

}  // namespace
}  // namespace tangible

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, tangible,
                  "Turns a camera into an input device", tangible::enrol_elements, TANGIBLE_VERSION,
                  "LGPL", PACKAGE, PACKAGE)
