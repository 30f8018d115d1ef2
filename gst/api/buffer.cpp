// This reads the metadata as any other language would, so it shares no state with the plugin.
#include "api/results_field.hpp"
#include "api/tangible/gst.h"

TangibleResults* tangible_buffer_get_results(GstBuffer* buffer) {
  g_return_val_if_fail(GST_IS_BUFFER(buffer), nullptr);
  GObject* object = tangible::results_object_on(buffer);
  if (object == nullptr) return nullptr;
  gpointer results = nullptr;
  g_object_get(object, tangible::c_results_property, &results, nullptr);
  return static_cast<TangibleResults*>(results);
}

GBytes* tangible_buffer_get_mask(GstBuffer* buffer, const char* name, int* width, int* height) {
  g_return_val_if_fail(GST_IS_BUFFER(buffer) && name && width && height, nullptr);
  GObject* object = tangible::results_object_on(buffer);
  if (object == nullptr) return nullptr;
  const GParamSpec* property = g_object_class_find_property(G_OBJECT_GET_CLASS(object), name);
  if (property == nullptr || property->value_type != GST_TYPE_STRUCTURE) return nullptr;
  g_autoptr(GstStructure) mask = nullptr;
  g_object_get(object, name, &mask, nullptr);
  GBytes* pixels = nullptr;
  if (mask != nullptr) {
    gst_structure_get(mask, "width", G_TYPE_INT, width, "height", G_TYPE_INT, height, "pixels",
                      G_TYPE_BYTES, &pixels, nullptr);
  }
  return pixels;
}
