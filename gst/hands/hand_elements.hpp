#pragma once

#include <gst/gst.h>

namespace tangible {

bool enrol_macsflow(GstPlugin* plugin);
bool enrol_skinseg(GstPlugin* plugin);
bool enrol_shapepf(GstPlugin* plugin);
bool enrol_acfdetect(GstPlugin* plugin);
bool enrol_afmfuse(GstPlugin* plugin);

}  // namespace tangible
