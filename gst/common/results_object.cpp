#include "common/results_object.hpp"

#include <gst/gst.h>

#include <array>

#include "hands/skin/skin_segmenter.hpp"
#include "objects/change/change_segmenter.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

struct ResultsObject {
  GObject parent;
  FrameResults content;
};

template <class Result, cv::Mat1b Result::*Member>
cv::Mat1b mask_in(const Results& results) {
  const auto* result = results.find<Result>();
  return result != nullptr ? result->*Member : cv::Mat1b();
}

struct Mask {
  const char* name;
  const char* help;
  cv::Mat1b (*find)(const Results&);
};

constexpr std::array masks{
    Mask{"skin", "skinseg's mask", mask_in<Skin, &Skin::mask>},
    Mask{"skin-probability", "skinseg's probability, 0 to 255", mask_in<Skin, &Skin::probability>},
    Mask{"motion", "macsflow's moving foreground", mask_in<Motion, &Motion::foreground>},
    Mask{"change", "framediffseg's moving things", mask_in<Change, &Change::mask>}};

constexpr guint json_id = 1;
constexpr guint first_mask_id = 2;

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
      g_value_set_string(value, json_of_frame(results, frame).c_str());
    } else {
      g_value_take_boxed(value, structure_of(masks.at(id - first_mask_id).find(results)));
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
  guint id = first_mask_id;
  for (const Mask& mask : masks) {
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
