#pragma once

#include "api/tangible/gst.h"

namespace tangible {

/// Of the results object. Each read gives new TangibleResults.
constexpr const char* c_results_property = "new-c-results";

/// Both are null if there is none. The metadata keeps the reference.
inline GObject* results_object_in(GstCustomMeta* meta) {
  if (meta == nullptr) return nullptr;
  const GValue* value =
      gst_structure_get_value(gst_custom_meta_get_structure(meta), TANGIBLE_META_FIELD);
  return G_VALUE_HOLDS_OBJECT(value) ? G_OBJECT(g_value_get_object(value)) : nullptr;
}

inline GObject* results_object_on(GstBuffer* buffer) {
  return results_object_in(gst_buffer_get_custom_meta(buffer, TANGIBLE_META_NAME));
}

}  // namespace tangible
