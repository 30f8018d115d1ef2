#pragma once

#include <gst/gst.h>

namespace tangible {

/// The elements that are no tracker or stage.
bool register_trackoverlay(GstPlugin* plugin);
bool register_trackjson(GstPlugin* plugin);
bool register_trackcsv(GstPlugin* plugin);
bool register_tuioenc(GstPlugin* plugin);
bool register_trackcamsrc(GstPlugin* plugin);
bool register_tracktestsrc(GstPlugin* plugin);

}  // namespace tangible
