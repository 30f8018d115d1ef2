#pragma once

#include <gst/gst.h>

namespace tangible {

bool enrol_hand_elements(GstPlugin* plugin);
bool enrol_framediffseg(GstPlugin* plugin);
bool enrol_phorecog(GstPlugin* plugin);
bool enrol_phopose(GstPlugin* plugin);
bool enrol_photracker(GstPlugin* plugin);
bool enrol_trackoverlay(GstPlugin* plugin);
bool enrol_trackjson(GstPlugin* plugin);
bool enrol_tuioenc(GstPlugin* plugin);
bool enrol_tracktestsrc(GstPlugin* plugin);

}  // namespace tangible
