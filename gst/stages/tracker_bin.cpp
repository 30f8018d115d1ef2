#include "stages/tracker_bin.hpp"

#include <algorithm>

#include "common/element.hpp"
#include "common/video_pixels.hpp"
#include "stages/stage_element.hpp"

namespace tangible {
namespace {

GQuark chain_quark() { return g_quark_from_static_string("tangible-chain"); }

const ChainKind& chain_of(GType type) {
  return *static_cast<const ChainKind*>(g_type_get_qdata(type, chain_quark()));
}

/// The last stage has all results, and so posts the messages.
constexpr guint messages_id = 1;

/// Calls `visit` with each element of the bin that the property belongs to.
void visit_owners(GObject* bin, guint id, const char* name,
                  const std::function<void(GObject*)>& visit) {
  const std::vector<StageKind>& stages = chain_of(G_OBJECT_TYPE(bin)).stages;
  for (const StageKind& stage : stages) {
    g_autoptr(GstElement) element = gst_bin_get_by_name(GST_BIN(bin), stage.info.name);
    if (element != nullptr &&
        (id == messages_id
             ? &stage == &stages.back()
             : g_object_class_find_property(G_OBJECT_GET_CLASS(element), name) != nullptr))
      visit(G_OBJECT(element));
  }
}

void init_class(gpointer type, gpointer /*data*/) {
  const ChainKind& chain = chain_of(G_TYPE_FROM_CLASS(type));
  GObjectClass* object_class = G_OBJECT_CLASS(type);
  object_class->set_property = [](GObject* bin, guint id, const GValue* value, GParamSpec* spec) {
    visit_owners(bin, id, spec->name,
                 [&](GObject* owner) { g_object_set_property(owner, spec->name, value); });
  };
  object_class->get_property = [](GObject* bin, guint id, GValue* value, GParamSpec* spec) {
    visit_owners(bin, id, spec->name,
                 [&](GObject* owner) { g_object_get_property(owner, spec->name, value); });
  };
  Parameters common;
  bool post_messages = false;
  g_object_class_install_property(object_class, messages_id,
                                  property_for(declare_post_messages(common, post_messages)));
  for (guint id = messages_id; const Parameter& option : chain.options())
    g_object_class_install_property(object_class, ++id, property_for(option));
  describe_class(GST_ELEMENT_CLASS(type), chain.info, stage_classification);
  for (const GstPadDirection direction : {GST_PAD_SINK, GST_PAD_SRC})
    add_pad_template(GST_ELEMENT_CLASS(type), direction, supported_video_caps());
}

void init_instance(GTypeInstance* instance, gpointer type) {
  GstElement* bin = GST_ELEMENT(instance);
  const auto expose = [&](GstElement* stage, const char* name) {
    g_autoptr(GstPad) pad = gst_element_get_static_pad(stage, name);
    gst_element_add_pad(
        bin, gst_ghost_pad_new_from_template(
                 name, pad, gst_element_class_get_pad_template(GST_ELEMENT_CLASS(type), name)));
  };
  GstElement* previous = nullptr;
  for (const StageKind& stage : chain_of(G_TYPE_FROM_CLASS(type)).stages) {
    if (stage.role == StageKind::Role::optional) continue;
    auto* element = GST_ELEMENT(g_object_new(
        g_type_from_name(type_name_of(stage.info.name).c_str()), "name", stage.info.name, nullptr));
    for (const Parameter& option : stage.options()) {
      GParamSpec* spec = g_object_class_find_property(G_OBJECT_CLASS(type), option.name);
      g_object_set_property(G_OBJECT(element), option.name, g_param_spec_get_default_value(spec));
    }
    gst_bin_add(GST_BIN(bin), element);
    if (previous == nullptr) {
      expose(element, "sink");
    } else {
      gst_element_link(previous, element);
    }
    previous = element;
  }
  expose(previous, "src");
}

}  // namespace

bool register_tracker(GstPlugin* plugin, const ChainKind& chain) {
  const GType type = g_type_register_static_simple(
      GST_TYPE_BIN, type_name_of(chain.info.name).c_str(), sizeof(GstBinClass), init_class,
      sizeof(GstBin), init_instance, {});
  g_type_set_qdata(type, chain_quark(), const_cast<ChainKind*>(&chain));
  return std::ranges::all_of(
             chain.stages,
             [&](const StageKind& stage) { return register_stage(plugin, chain, stage); }) &&
         gst_element_register(plugin, chain.info.name, GST_RANK_NONE, type);
}

}  // namespace tangible
