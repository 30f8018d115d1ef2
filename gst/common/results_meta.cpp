#include "common/results_meta.hpp"

#include <gst/video/video.h>

#include <array>
#include <cmath>

#include "api/results_field.hpp"
#include "common/results_object.hpp"

namespace tangible {
namespace {

constexpr const char* spare_name = "TangibleSpareMeta";

void attach_object(GstBuffer* buffer, GObject* object, const char* name = TANGIBLE_META_NAME) {
  GstCustomMeta* meta = gst_buffer_get_custom_meta(buffer, name);
  if (meta == nullptr) meta = gst_buffer_add_custom_meta(buffer, name);
  gst_structure_set(gst_custom_meta_get_structure(meta), TANGIBLE_META_FIELD, G_TYPE_OBJECT, object,
                    nullptr);
}

Results& attach_results(GstBuffer* buffer, FrameResults content) {
  g_autoptr(GObject) object = new_results_object(std::move(content));
  attach_object(buffer, object);
  return content_of(object).results;
}

/// A scaler that changes the picture's shape either stretches it or adds borders, and does not say
/// which.
bool keeps_shape(const GstVideoMetaTransform& scaling) {
  const auto shape = [](const GstVideoInfo& info) {
    return static_cast<double>(info.width) * info.par_n / info.height / info.par_d;
  };
  return std::abs(shape(*scaling.in_info) / shape(*scaling.out_info) - 1) < 0.005;
}

gboolean transform(GstBuffer* target, GstCustomMeta* meta, GstBuffer* /*source*/, GQuark type,
                   gpointer data, gpointer /*user_data*/) {
  GObject* object = results_object_in(meta);
  if (object == nullptr) return FALSE;
  if (GST_META_TRANSFORM_IS_COPY(type)) {
    attach_object(target, object);
    return TRUE;
  }
  const auto* scaling = static_cast<const GstVideoMetaTransform*>(data);
  if (!GST_VIDEO_META_TRANSFORM_IS_SCALE(type) || !keeps_shape(*scaling)) return FALSE;
  attach_results(
      target, {content_of(object).results, {scaling->out_info->width, scaling->out_info->height}});
  return TRUE;
}

void register_meta() {
  // With these tags, elements that crop, pad or flip drop the results, which would go stale.
  static std::array<const char*, 4> tags{GST_META_TAG_VIDEO_STR, GST_META_TAG_VIDEO_SIZE_STR,
                                         GST_META_TAG_VIDEO_ORIENTATION_STR, nullptr};
  [[maybe_unused]] static const GstMetaInfo* const once =
      gst_meta_register_custom(TANGIBLE_META_NAME, tags.data(), transform, nullptr, nullptr);
  [[maybe_unused]] static const GstMetaInfo* const spare =
      gst_meta_register_custom(spare_name, &tags.back(), nullptr, nullptr, nullptr);
}

}  // namespace

const Results* find_results(GstBuffer* buffer) {
  GObject* object = results_object_on(buffer);
  return object != nullptr ? &content_of(object).results : nullptr;
}

const Results* find_results(GstBuffer* buffer, cv::Size frame) {
  GObject* object = results_object_on(buffer);
  if (object == nullptr || content_of(object).frame != frame) return nullptr;
  return &content_of(object).results;
}

void keep_spare_results(GstBuffer* buffer) {
  attach_object(buffer, results_object_on(buffer), spare_name);
}

const Results* find_spare_results(GstBuffer* buffer, cv::Size frame) {
  GstCustomMeta* spare = gst_buffer_get_custom_meta(buffer, spare_name);
  GObject* object = spare != nullptr ? results_object_in(spare) : nullptr;
  if (object == nullptr || content_of(object).frame != frame) return nullptr;
  return &content_of(object).results;
}

Results& writable_results(GstBuffer* buffer, cv::Size frame) {
  register_meta();
  if (GstCustomMeta* spare = gst_buffer_get_custom_meta(buffer, spare_name))
    gst_buffer_remove_meta(buffer, &spare->meta);
  GObject* object = results_object_on(buffer);
  if (object == nullptr || content_of(object).frame != frame)
    return attach_results(buffer, {{}, frame});
  // Another buffer or an application that holds the object must not see it change.
  const bool shared = g_atomic_int_get(&object->ref_count) > 1;
  return shared ? attach_results(buffer, content_of(object)) : content_of(object).results;
}

}  // namespace tangible
