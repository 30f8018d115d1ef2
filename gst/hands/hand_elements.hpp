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

}  // namespace tangible
