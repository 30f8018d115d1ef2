#pragma once

#include <gst/gst.h>

#include <map>
#include <vector>

#include "chain/chain_kind.hpp"
#include "chain/frame.hpp"

namespace tangible {

/// Copies a tracker's boxes to the metadata that other elements read:
/// GstVideoRegionOfInterestMeta, and from GStreamer 1.24 GstAnalyticsRelationMeta.
class RegionMirror {
 public:
  /// Those that a stage of this role owns, if any.
  void add_tracks(StageKind::Role role, Results& results, cv::Size stored, GstBuffer* buffer);

 private:
  struct Times {
    GstClockTime first;
    double last;  ///< of the Analysis, as timestamps may jump
  };

  GstClockTime first_seen(int id, GstClockTime timestamp, double time);

  std::map<int, Times> tracks_;
};

/// The regions in those two kinds of metadata that are not mirrors.
std::vector<Region> foreign_regions_on(GstBuffer* buffer, cv::Size stored, const Results& results);

}  // namespace tangible
