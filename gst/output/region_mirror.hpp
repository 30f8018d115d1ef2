#pragma once

#include <gst/gst.h>

#include <vector>

#include <map>

#include "common/frame.hpp"

namespace tangible {

/// When each track was first reported.
class FirstSightings {
 public:
  /// `analysis_time` ages the tracks, as timestamps may jump.
  GstClockTime note(GQuark type, int id, GstClockTime timestamp, double analysis_time);

 private:
  struct Times {
    GstClockTime first;
    double last;
  };

  std::map<std::pair<GQuark, int>, Times> tracks_;
};

/// Copies the trackers' final boxes to the metadata that other elements read:
/// GstVideoRegionOfInterestMeta, and from GStreamer 1.24 GstAnalyticsRelationMeta.
class RegionMirror {
 public:
  /// Notes which tracks were there before a stage ran. An earlier stage has mirrored those.
  explicit RegionMirror(const Results& before);
  void add_new_tracks(Results& after, cv::Size frame, GstBuffer* buffer,
                      FirstSightings& first_sightings) const;

 private:
  bool had_hands_;
  bool had_objects_;
};

/// The regions in those two kinds of metadata that are not mirrors, in the frame's pixels.
std::vector<Region> foreign_regions_on(GstBuffer* buffer, const Results& results);

}  // namespace tangible
