#include "common/element.hpp"

#include "core/file_error.hpp"

namespace tangible {
namespace {

GQuark element_quark() { return g_quark_from_static_string("tangible-element"); }

void post(GstElement* object, GstMessageType type, GQuark domain, int code, const char* text,
          const char* details = nullptr) {
  gst_element_message_full(object, type, domain, code, g_utf8_make_valid(text, -1),
                           details != nullptr ? g_utf8_make_valid(details, -1) : nullptr, "",
                           G_OBJECT_TYPE_NAME(object), 0);
}

}  // namespace

struct Element::Registration {
  ElementInfo info;
  Family family;
  Factory create;
};

bool Element::register_kind(GstPlugin* plugin, const ElementInfo& info, const Family& family,
                            Factory create) {
  auto* registration =
      new Registration{info, family, std::move(create)};  // the type keeps it for good
  GTypeQuery parent;
  g_type_query(family.parent(), &parent);
  GTypeInfo type_info{};
  type_info.class_size = static_cast<guint16>(parent.class_size);
  type_info.class_init = init_class;
  type_info.class_data = registration;
  type_info.instance_size = static_cast<guint16>(parent.instance_size);
  type_info.instance_init = init_instance;
  const GType type =
      g_type_register_static(parent.type, type_name_of(info.name).c_str(), &type_info, {});
  g_type_set_qdata(type, element_quark(), registration);
  return gst_element_register(plugin, info.name, GST_RANK_NONE, type);
}

void Element::init_class(gpointer type, gpointer data) {
  const auto& [info, family, create] = *static_cast<const Registration*>(data);
  GObjectClass* object_class = G_OBJECT_CLASS(type);
  object_class->set_property = [](GObject* object, guint id, const GValue* value, GParamSpec*) {
    owned_by(object).properties_.set(id, value);
  };
  object_class->get_property = [](GObject* object, guint id, GValue* value, GParamSpec*) {
    owned_by(object).properties_.get(id, value);
  };
  const std::unique_ptr<Element> prototype = create();
  prototype->bind_properties();
  prototype->properties_.install(object_class);
  describe_class(GST_ELEMENT_CLASS(type), info, family.classification);
  family.init_class(GST_ELEMENT_CLASS(type), *prototype);
}

void Element::init_instance(GTypeInstance* instance, gpointer type) {
  Element* element =
      static_cast<const Registration*>(g_type_get_qdata(G_TYPE_FROM_CLASS(type), element_quark()))
          ->create()
          .release();
  g_object_set_qdata_full(G_OBJECT(instance), element_quark(), element,
                          [](gpointer owned) { delete static_cast<Element*>(owned); });
  element->object_ = GST_ELEMENT(instance);
  element->bind_properties();
  element->construct();
}

void Element::bind_properties() {
  Parameters parameters;
  declare(parameters);
  declare_for_family(parameters);
  properties_.bind(std::move(parameters));
}

Element& Element::owned_by(gpointer object) {
  return *static_cast<Element*>(g_object_get_qdata(G_OBJECT(object), element_quark()));
}

bool Element::guard(const std::function<void()>& work) {
  try {
    properties_.apply();
    work();
    return true;
  } catch (const FileError& error) {
    post(object_, GST_MESSAGE_ERROR, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ, error.what());
  } catch (const PipelineError& error) {
    post(object_, GST_MESSAGE_ERROR, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT, error.what());
  } catch (const std::exception& error) {
    post(object_, GST_MESSAGE_ERROR, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED, error.what());
  }
  return false;
}

void Element::inform(const std::string& message) {
  // gst-launch-1.0 prints only the details of such a message.
  post(object_, GST_MESSAGE_INFO, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS, message.c_str(),
       message.c_str());
}

void Element::warn(const std::string& message) {
  post(object_, GST_MESSAGE_WARNING, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT, message.c_str());
}

void describe_class(GstElementClass* type, const ElementInfo& info, const char* classification) {
  gst_element_class_set_static_metadata(type, info.title, classification, info.description,
                                        "The gst-tangible project");
}

void add_pad_template(GstElementClass* type, GstPadDirection direction, GstCaps* caps) {
  gst_element_class_add_pad_template(
      type, gst_pad_template_new(direction == GST_PAD_SINK ? "sink" : "src", direction,
                                 GST_PAD_ALWAYS, caps));
  gst_caps_unref(caps);
}

}  // namespace tangible
