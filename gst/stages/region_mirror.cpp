#include "stages/region_mirror.hpp"

#include <gst/video/video.h>
#ifdef TANGIBLE_HAS_ANALYTICS
#include <gst/analytics/analytics.h>
#endif

#include <algorithm>

#include "report/report.hpp"

namespace tangible {
namespace {

/// Marks our regions. A negative parent means none, and this field survives scaling, which a
/// region's parameters do not.
constexpr int mirror_parent_id = -7464;

struct Track {
  int id;
  GQuark type;
  cv::Rect box;
  float score;
  GstClockTime first_seen;
};

std::string name_of(GQuark type) { return type != 0 ? g_quark_to_string(type) : ""; }

void add_region_of_interest(const Track& track, GstBuffer* buffer) {
  GstVideoRegionOfInterestMeta* region = gst_buffer_add_video_region_of_interest_meta_id(
      buffer, track.type, track.box.x, track.box.y, track.box.width, track.box.height);
  region->id = track.id;
  region->parent_id = mirror_parent_id;
  gst_video_region_of_interest_meta_add_param(
      region, gst_structure_new("detection", "confidence", G_TYPE_DOUBLE,
                                static_cast<double>(track.score), nullptr));
}

float confidence_of(const GstVideoRegionOfInterestMeta& region) {
  for (const GList* item = region.params; item != nullptr; item = item->next) {
    for (const char* field : {"confidence", "score"}) {
      double value = 0;
      if (gst_structure_get_double(GST_STRUCTURE(item->data), field, &value))
        return value > 0 ? std::min(1.0F, static_cast<float>(value)) : 0;
    }
  }
  return 1;
}

#ifdef TANGIBLE_HAS_ANALYTICS
struct MirroredDetections {
  std::vector<guint> ids;
};

MirroredDetections mirrored_in(const Results& results) {
  const auto* known = results.find<MirroredDetections>();
  return known != nullptr ? *known : MirroredDetections();
}

void add_detections(const std::vector<Track>& tracks, Results& results, GstBuffer* buffer) {
  GstAnalyticsRelationMeta* meta = gst_buffer_get_analytics_relation_meta(buffer);
  if (meta == nullptr) meta = gst_buffer_add_analytics_relation_meta(buffer);
  MirroredDetections mirrored = mirrored_in(results);
  for (const auto& [id, type, box, score, first_seen] : tracks) {
    GstAnalyticsODMtd detection;
    GstAnalyticsTrackingMtd tracking;
    if (!gst_analytics_relation_meta_add_od_mtd(meta, type, box.x, box.y, box.width, box.height,
                                                score, &detection)) {
      break;
    }
    mirrored.ids.push_back(detection.id);
    if (gst_analytics_relation_meta_add_tracking_mtd(meta, id, first_seen, &tracking)) {
      gst_analytics_tracking_mtd_update_last_seen(&tracking, GST_BUFFER_PTS(buffer));
      gst_analytics_relation_meta_set_relation(meta, GST_ANALYTICS_REL_TYPE_RELATE_TO, detection.id,
                                               tracking.id);
    }
  }
  results.attach(std::move(mirrored));
}

void read_detections(GstBuffer* buffer, const Results& results, std::vector<Region>& regions) {
  GstAnalyticsRelationMeta* meta = gst_buffer_get_analytics_relation_meta(buffer);
  if (meta == nullptr) return;
  const MirroredDetections mirrored = mirrored_in(results);
  gpointer position = nullptr;
  GstAnalyticsODMtd detection;
  while (gst_analytics_relation_meta_iterate(meta, &position, gst_analytics_od_mtd_get_mtd_type(),
                                             &detection)) {
    cv::Rect box;
    float confidence = 1;
    if (std::ranges::count(mirrored.ids, detection.id) == 0 &&
        gst_analytics_od_mtd_get_location(&detection, &box.x, &box.y, &box.width, &box.height,
                                          &confidence)) {
      regions.push_back({box, name_of(gst_analytics_od_mtd_get_obj_type(&detection)), confidence});
    }
  }
}
#else
void add_detections(const std::vector<Track>& /*tracks*/, Results& /*results*/,
                    GstBuffer* /*buffer*/) {}
void read_detections(GstBuffer* /*buffer*/, const Results& /*results*/,
                     std::vector<Region>& /*regions*/) {}
#endif

}  // namespace

GstClockTime RegionMirror::first_seen(int id, GstClockTime timestamp, double time) {
  constexpr double remembered_seconds = 30;  // longer than any tracker keeps an id
  const auto [entry, is_new] = tracks_.try_emplace(id, Times{timestamp, 0});
  entry->second.last = time;
  if (is_new)
    std::erase_if(tracks_,
                  [&](const auto& track) { return time - track.second.last > remembered_seconds; });
  return entry->second.first;
}

void RegionMirror::add_tracks(StageKind::Role role, Results& results, cv::Size stored,
                              GstBuffer* buffer) {
  if (role != StageKind::Role::owns_hands && role != StageKind::Role::owns_objects) return;
  const Report report = Report::of(&results, stored);
  const Orientation to_stored = results.find<Analysis>()->orientation.inverse();
  std::vector<Track> tracks;
  const auto add = [&](int id, const char* type, const auto& entry) {
    const auto [x, y, width, height] = entry.box;
    const Box upright = cv::Rect2d(x, y, width, height);
    const cv::Rect box =
        cells_under(to_stored.turn(upright, cv::Size(report.width, report.height)), 1, stored);
    if (!box.empty())
      tracks.push_back({id, g_quark_from_string(type), box, static_cast<float>(entry.score),
                        first_seen(id, GST_BUFFER_PTS(buffer), report.time)});
  };
  if (role == StageKind::Role::owns_hands) {
    for (const auto& hand : entries_of(report.hands)) add(hand.id.value_or(0), "hand", hand);
  } else {
    for (const auto& object : entries_of(report.objects))
      add(object.id, object.label.c_str(), object);
  }
  for (const Track& track : tracks) add_region_of_interest(track, buffer);
  if (!tracks.empty()) add_detections(tracks, results, buffer);
}

std::vector<Region> foreign_regions_on(GstBuffer* buffer, cv::Size stored, const Results& results) {
  std::vector<Region> regions;
  gpointer position = nullptr;
  while (GstMeta* meta = gst_buffer_iterate_meta_filtered(
             buffer, &position, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)) {
    const auto& region = *reinterpret_cast<const GstVideoRegionOfInterestMeta*>(meta);
    if (region.parent_id == mirror_parent_id) continue;
    regions.push_back({Box(region.x, region.y, region.w, region.h), name_of(region.roi_type),
                       confidence_of(region)});
  }
  read_detections(buffer, results, regions);
  const Analysis& analysis = *results.find<Analysis>();
  const Rescale to_analysis(analysis.orientation.turn(stored), analysis.size);
  for (Region& region : regions)
    region.box =
        to_analysis(analysis.orientation.turn(region.box, stored)) & bounds_of(analysis.size);
  std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
  return regions;
}

}  // namespace tangible
