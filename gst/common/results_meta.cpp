#include "common/results_meta.hpp"

#include <gst/video/video.h>

#include <array>
#include <cmath>

namespace tangible {
namespace {

struct ResultsMeta {
  GstMeta meta;
  Results results;
};

Results& results_in(GstMeta* meta) { return reinterpret_cast<ResultsMeta*>(meta)->results; }

GType api_type() {
  // With these tags, elements that crop, pad or flip drop the results, which would go stale.
  static std::array<const char*, 4> tags{GST_META_TAG_VIDEO_STR, GST_META_TAG_VIDEO_SIZE_STR,
                                         GST_META_TAG_VIDEO_ORIENTATION_STR, nullptr};
  static const GType type = gst_meta_api_type_register("TangibleResultsMetaAPI", tags.data());
  return type;
}

/// A scaler that changes the picture's shape either stretches it or adds borders, and does not say
/// which.
bool keeps_shape(const GstVideoMetaTransform& scaling) {
  const auto shape = [](const GstVideoInfo& info) {
    return static_cast<double>(info.width) * info.par_n / info.height / info.par_d;
  };
  return std::abs(shape(*scaling.in_info) / shape(*scaling.out_info) - 1) < 0.005;
}

gboolean transform(GstBuffer* target, GstMeta* meta, GstBuffer* /*source*/, GQuark type,
                   gpointer data) {
  const bool valid =
      GST_META_TRANSFORM_IS_COPY(type) || (GST_VIDEO_META_TRANSFORM_IS_SCALE(type) &&
                                           keeps_shape(*static_cast<GstVideoMetaTransform*>(data)));
  if (valid) add_results(target) = results_in(meta);
  return valid;
}

const GstMetaInfo* meta_info() {
  static const GstMetaInfo* const info = gst_meta_register(
      api_type(), "TangibleResultsMeta", sizeof(ResultsMeta),
      [](GstMeta* meta, gpointer, GstBuffer*) -> gboolean {
        std::construct_at(&results_in(meta));
        return TRUE;
      },
      [](GstMeta* meta, GstBuffer*) { std::destroy_at(&results_in(meta)); }, transform);
  return info;
}

}  // namespace

Results* find_results(GstBuffer* buffer) {
  GstMeta* meta = gst_buffer_get_meta(buffer, api_type());
  return meta != nullptr ? &results_in(meta) : nullptr;
}

Results& add_results(GstBuffer* buffer) {
  if (Results* known = find_results(buffer)) return *known;
  return results_in(gst_buffer_add_meta(buffer, meta_info(), nullptr));
}

}  // namespace tangible
