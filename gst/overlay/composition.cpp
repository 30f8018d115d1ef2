#include "overlay/composition.hpp"

#include <gst/video/video.h>

#include "common/element.hpp"
#include "common/video_pixels.hpp"

namespace tangible {
namespace {

constexpr const char* feature = GST_CAPS_FEATURE_META_GST_VIDEO_OVERLAY_COMPOSITION;

/// Takes over `features`.
GstCaps* copy_with(const GstCaps* caps, GstCapsFeatures* features) {
  GstCaps* copy = gst_caps_copy(caps);
  gst_caps_set_features_simple(copy, features);
  return copy;
}

GstCaps* plain_copy(const GstCaps* caps) { return copy_with(caps, nullptr); }

/// Some sinks name the memory too, and some do not.
GstCaps* composed_copy(const GstCaps* caps) {
  return gst_caps_merge(copy_with(caps, gst_caps_features_new(GST_CAPS_FEATURE_MEMORY_SYSTEM_MEMORY,
                                                              feature, nullptr)),
                        copy_with(caps, gst_caps_features_new(feature, nullptr)));
}

GstCaps* both_kinds(const GstCaps* caps) {
  return gst_caps_merge(plain_copy(caps), composed_copy(caps));
}

/// Caps that take anything do not count.
bool names_feature(const GstCaps* caps) {
  for (guint index = 0; index < gst_caps_get_size(caps); ++index) {
    const GstCapsFeatures* features = gst_caps_get_features(caps, index);
    if (!gst_caps_features_is_any(features) && gst_caps_features_contains(features, feature))
      return true;
  }
  return false;
}

bool peer_lists_meta(GstPad* source, GstCaps* caps) {
  g_autoptr(GstQuery) query = gst_query_new_allocation(caps, FALSE);
  return gst_pad_peer_query(source, query) &&
         gst_query_find_allocation_meta(query, GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE,
                                        nullptr);
}

GstCaps* transform_caps(GstBaseTransform* /*filter*/, GstPadDirection direction, GstCaps* caps,
                        GstCaps* wanted) {
  g_autoptr(GstCaps) other = nullptr;
  if (direction == GST_PAD_SINK) {
    other = both_kinds(caps);
  } else {
    g_autoptr(GstCaps) offered = video_caps_with_compositions();
    g_autoptr(GstCaps) usable = gst_caps_intersect_full(caps, offered, GST_CAPS_INTERSECT_FIRST);
    other = plain_copy(usable);
  }
  return wanted != nullptr ? gst_caps_intersect_full(wanted, other, GST_CAPS_INTERSECT_FIRST)
                           : gst_caps_ref(other);
}

GstCaps* fixate_caps(GstBaseTransform* filter, GstPadDirection /*direction*/, GstCaps* input,
                     GstCaps* possible) {
  g_autoptr(GstCaps) offered = composed_copy(input);
  g_autoptr(GstCaps) composed =
      gst_caps_intersect_full(offered, possible, GST_CAPS_INTERSECT_FIRST);
  gst_caps_unref(possible);
  if (gst_caps_is_empty(composed)) return gst_caps_ref(input);
  composed = gst_caps_fixate(composed);
  g_autoptr(GstCaps) downstream = gst_pad_peer_query_caps(filter->srcpad, nullptr);
  return gst_caps_ref(
      names_feature(downstream) || peer_lists_meta(filter->srcpad, composed) ? composed : input);
}

GstVideoOverlayRectangle* rectangle_of(const Drawing& drawing, const cv::Rect& area) {
  g_autoptr(GstBuffer) pixels =
      gst_buffer_new_allocate(nullptr, area.area() * sizeof(cv::Vec4b), nullptr);
  gst_buffer_add_video_meta(pixels, GST_VIDEO_FRAME_FLAG_NONE,
                            GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, area.width, area.height);
  GstMapInfo map;
  gst_buffer_map(pixels, &map, GST_MAP_WRITE);
  drawing.render({area.height, area.width, reinterpret_cast<cv::Vec4b*>(map.data)}, area.tl());
  gst_buffer_unmap(pixels, &map);
  return gst_video_overlay_rectangle_new_raw(pixels, area.x, area.y, area.width, area.height,
                                             GST_VIDEO_OVERLAY_FORMAT_FLAG_PREMULTIPLIED_ALPHA);
}

}  // namespace

GstCaps* video_caps_with_compositions() {
  g_autoptr(GstCaps) supported = supported_video_caps();
  return both_kinds(supported);
}

void offer_compositions(GstElementClass* filter) {
  GST_BASE_TRANSFORM_CLASS(filter)->transform_caps = transform_caps;
  GST_BASE_TRANSFORM_CLASS(filter)->fixate_caps = fixate_caps;
}

bool takes_compositions(GstBaseTransform* filter) {
  g_autoptr(GstCaps) agreed = gst_pad_get_current_caps(filter->srcpad);
  if (agreed == nullptr || !names_feature(agreed)) return false;
  // An element may name the feature only to pass it on, so the sink must confirm it, unless it
  // takes nothing else.
  g_autoptr(GstCaps) plain = plain_copy(agreed);
  g_autoptr(GstCaps) plain_taken = gst_pad_peer_query_caps(filter->srcpad, plain);
  return gst_caps_is_empty(plain_taken) || peer_lists_meta(filter->srcpad, agreed);
}

void attach_composition(const Drawing& drawing, GstBuffer* buffer) {
  GstVideoOverlayCompositionMeta* earlier = gst_buffer_get_video_overlay_composition_meta(buffer);
  g_autoptr(GstVideoOverlayComposition) composition =
      earlier != nullptr ? gst_video_overlay_composition_copy(earlier->overlay)
                         : gst_video_overlay_composition_new(nullptr);
  for (const cv::Rect& area : drawing.inked_areas()) {
    g_autoptr(GstVideoOverlayRectangle) rectangle = rectangle_of(drawing, area);
    gst_video_overlay_composition_add_rectangle(composition, rectangle);
  }
  if (earlier != nullptr) gst_buffer_remove_meta(buffer, &earlier->meta);
  gst_buffer_add_video_overlay_composition_meta(buffer, composition);
}

}  // namespace tangible
