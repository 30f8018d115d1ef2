#pragma once

#include <gst/gst.h>

namespace tangible {

bool enrol_macsflow(GstPlugin* plugin);
bool enrol_skinseg(GstPlugin* plugin);
bool enrol_shapepf(GstPlugin* plugin);
bool enrol_acfdetect(GstPlugin* plugin);
bool enrol_handpose(GstPlugin* plugin);
bool enrol_afmfuse(GstPlugin* plugin);
bool enrol_handgesture(GstPlugin* plugin);
bool enrol_handtracker(GstPlugin* plugin);

bool enrol_framediffseg(GstPlugin* plugin);
bool enrol_phorecog(GstPlugin* plugin);
bool enrol_phopose(GstPlugin* plugin);
bool enrol_photracker(GstPlugin* plugin);
bool enrol_trackoverlay(GstPlugin* plugin);
bool enrol_trackjson(GstPlugin* plugin);
bool enrol_tuioenc(GstPlugin* plugin);
bool enrol_trackcamsrc(GstPlugin* plugin);
bool enrol_tracktestsrc(GstPlugin* plugin);

}  // namespace tangible
