#include "common/results_object.hpp"

#include <gst/gst.h>

#include "api/results_field.hpp"
#include "api/results_handle.hpp"
#include "report/masks.hpp"
#include "report/report_json.hpp"

namespace tangible {
namespace {

struct ResultsObject {
  GObject parent;
  FrameResults content;
};

constexpr guint json_id = 1;
constexpr guint c_results_id = 2;
constexpr guint first_mask_id = 3;

GstStructure* structure_of(const cv::Mat1b& mask) {
  if (mask.empty()) return nullptr;
  auto* packed = static_cast<uchar*>(g_malloc(mask.total()));
  mask.copyTo(cv::Mat1b(mask.rows, mask.cols, packed));
  g_autoptr(GBytes) bytes = g_bytes_new_take(packed, mask.total());
  return gst_structure_new("mask", "width", G_TYPE_INT, mask.cols, "height", G_TYPE_INT, mask.rows,
                           "pixels", G_TYPE_BYTES, bytes, nullptr);
}

void get_property(GObject* object, guint id, GValue* value, GParamSpec* spec) {
  const auto& [results, frame] = content_of(object);
  try {
    if (id == json_id) {
      g_value_set_string(value, json_line_of(Report::of(&results, frame)).c_str());
    } else if (id == c_results_id) {
      g_value_set_pointer(value, new_c_results(Report::of(&results, frame)));
    } else {
      g_value_take_boxed(value, structure_of(mask_kinds()[id - first_mask_id].find(results)));
    }
  } catch (const std::exception& error) {
    g_warning("cannot read '%s' from the results: %s", spec->name, error.what());
  }
}

void init_class(gpointer type, gpointer /*data*/) {
  GObjectClass* object_class = G_OBJECT_CLASS(type);
  object_class->get_property = get_property;
  object_class->finalize = [](GObject* object) {
    std::destroy_at(&content_of(object));
    G_OBJECT_CLASS(g_type_class_peek(G_TYPE_OBJECT))->finalize(object);
  };
  g_object_class_install_property(
      object_class, json_id,
      g_param_spec_string("json", nullptr, "The results, as trackjson writes them", nullptr,
                          G_PARAM_READABLE));
  g_object_class_install_property(
      object_class, c_results_id,
      g_param_spec_pointer(c_results_property, nullptr, "For tangible_buffer_get_results()",
                           G_PARAM_READABLE));
  guint id = first_mask_id;
  for (const MaskKind& mask : mask_kinds()) {
    g_object_class_install_property(
        object_class, id++,
        g_param_spec_boxed(mask.name, nullptr, mask.help, GST_TYPE_STRUCTURE, G_PARAM_READABLE));
  }
}

void init_instance(GTypeInstance* instance, gpointer /*type*/) {
  std::construct_at(&content_of(G_OBJECT(instance)));
}

}  // namespace

GObject* new_results_object(FrameResults content) {
  static const GType type =
      g_type_register_static_simple(G_TYPE_OBJECT, "TangibleFrameResults", sizeof(GObjectClass),
                                    init_class, sizeof(ResultsObject), init_instance, {});
  GObject* object = G_OBJECT(g_object_new(type, nullptr));
  content_of(object) = std::move(content);
  return object;
}

FrameResults& content_of(GObject* results_object) {
  return reinterpret_cast<ResultsObject*>(results_object)->content;
}

}  // namespace tangible
