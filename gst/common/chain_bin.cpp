#include "common/chain_bin.hpp"

#include "common/video_pixels.hpp"

namespace tangible {
namespace {

GQuark chain_quark() { return g_quark_from_static_string("tangible-chain"); }

const ChainBin& chain_of(GType type) {
  return *static_cast<const ChainBin*>(g_type_get_qdata(type, chain_quark()));
}

/// A property's id counts the stage that owns it in its upper bits.
constexpr guint stage_shift = 8;

/// A description belongs to one class only.
GParamSpec* copy_of(GParamSpec* spec, const char* other_default) {
  const char* help = g_param_spec_get_blurb(spec);
  if (G_IS_PARAM_SPEC_STRING(spec))
    return g_param_spec_string(spec->name, spec->name, help, nullptr, spec->flags);
  if (G_IS_PARAM_SPEC_BOOLEAN(spec))
    return g_param_spec_boolean(spec->name, spec->name, help,
                                G_PARAM_SPEC_BOOLEAN(spec)->default_value, spec->flags);
  if (G_IS_PARAM_SPEC_ENUM(spec)) {
    const GParamSpecEnum& choice = *G_PARAM_SPEC_ENUM(spec);
    return g_param_spec_enum(spec->name, spec->name, help, spec->value_type,
                             other_default != nullptr
                                 ? g_enum_get_value_by_nick(choice.enum_class, other_default)->value
                                 : choice.default_value,
                             spec->flags);
  }
  if (G_IS_PARAM_SPEC_INT(spec)) {
    const GParamSpecInt& count = *G_PARAM_SPEC_INT(spec);
    return g_param_spec_int(spec->name, spec->name, help, count.minimum, count.maximum,
                            count.default_value, spec->flags);
  }
  const GParamSpecDouble& number = *G_PARAM_SPEC_DOUBLE(spec);
  return g_param_spec_double(spec->name, spec->name, help, number.minimum, number.maximum,
                             number.default_value, spec->flags);
}

GstElement* owner_of(GObject* bin, guint id) {
  return gst_bin_get_by_name(GST_BIN(bin),
                             chain_of(G_OBJECT_TYPE(bin)).stages[id >> stage_shift].element);
}

void init_class(gpointer type, gpointer /*data*/) {
  const ChainBin& chain = chain_of(G_TYPE_FROM_CLASS(type));
  GObjectClass* object_class = G_OBJECT_CLASS(type);
  object_class->set_property = [](GObject* bin, guint id, const GValue* value, GParamSpec* spec) {
    g_autoptr(GstElement) owner = owner_of(bin, id);
    g_object_set_property(G_OBJECT(owner), spec->name, value);
  };
  object_class->get_property = [](GObject* bin, guint id, GValue* value, GParamSpec* spec) {
    g_autoptr(GstElement) owner = owner_of(bin, id);
    g_object_get_property(G_OBJECT(owner), spec->name, value);
  };
  for (guint stage = 0; stage < chain.stages.size(); ++stage) {
    auto* stage_class = G_OBJECT_CLASS(
        g_type_class_ref(g_type_from_name(type_name_of(chain.stages[stage].element).c_str())));
    guint id = stage << stage_shift;
    for (const auto& [name, other_default] : chain.stages[stage].properties) {
      g_object_class_install_property(
          object_class, ++id,
          copy_of(g_object_class_find_property(stage_class, name), other_default));
    }
  }
  describe_class(GST_ELEMENT_CLASS(type), chain.info, "Filter/Analyzer/Video");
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
  for (const ChainBin::Stage& stage : chain_of(G_TYPE_FROM_CLASS(type)).stages) {
    auto* element = GST_ELEMENT(g_object_new(g_type_from_name(type_name_of(stage.element).c_str()),
                                             "name", stage.element, nullptr));
    for (const auto& [name, other_default] : stage.properties) {
      if (other_default != nullptr) gst_util_set_object_arg(G_OBJECT(element), name, other_default);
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

bool ChainBin::enrol(GstPlugin* plugin) const {
  const GType type = g_type_register_static_simple(GST_TYPE_BIN, type_name_of(info.name).c_str(),
                                                   sizeof(GstBinClass), init_class, sizeof(GstBin),
                                                   init_instance, {});
  g_type_set_qdata(type, chain_quark(), const_cast<ChainBin*>(this));
  return gst_element_register(plugin, info.name, GST_RANK_NONE, type);
}

}  // namespace tangible
