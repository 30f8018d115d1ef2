#include "common/properties.hpp"

namespace tangible {

Properties::~Properties() {
  for (Entry& entry : entries_) {
    g_value_unset(&entry.value);
    g_param_spec_unref(entry.spec);
  }
}

void Properties::number(const char* name, double& setting, double least, double most,
                        const char* help) {
  add(g_param_spec_double(name, name, help, least, most, setting, flags(Changes::while_playing)),
      [&setting](const GValue* value) { setting = g_value_get_double(value); });
}

void Properties::number(const char* name, int& setting, int least, int most, const char* help,
                        Changes changes) {
  add(g_param_spec_int(name, name, help, least, most, setting, flags(changes)),
      [&setting](const GValue* value) { setting = g_value_get_int(value); });
}

void Properties::flag(const char* name, bool& setting, const char* help, Changes changes) {
  add(g_param_spec_boolean(name, name, help, setting, flags(changes)),
      [&setting](const GValue* value) { setting = g_value_get_boolean(value); });
}

void Properties::text(const char* name, std::string& setting, const char* help, Changes changes) {
  const char* initial = setting.empty() ? nullptr : setting.c_str();
  add(g_param_spec_string(name, name, help, initial, flags(changes)),
      [&setting](const GValue* value) {
        const char* text = g_value_get_string(value);
        setting = text != nullptr ? text : "";
      });
}

void Properties::install(GObjectClass* type) const {
  for (guint index = 0; index < entries_.size(); ++index)
    g_object_class_install_property(type, index + 1, entries_[index].spec);
}

void Properties::set(guint id, const GValue* value) {
  const std::scoped_lock lock(mutex_);
  g_value_copy(value, &entries_[id - 1].value);
  changed_ = true;
}

void Properties::get(guint id, GValue* value) const {
  const std::scoped_lock lock(mutex_);
  g_value_copy(&entries_[id - 1].value, value);
}

void Properties::apply() {
  const std::scoped_lock lock(mutex_);
  if (!changed_) return;
  for (const Entry& entry : entries_) entry.assign(&entry.value);
  changed_ = false;
}

GParamFlags Properties::flags(Changes changes) {
  const int mutability =
      changes == Changes::while_playing ? GST_PARAM_MUTABLE_PLAYING : GST_PARAM_MUTABLE_READY;
  return static_cast<GParamFlags>(G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | mutability);
}

GType Properties::enum_type(const char* name, std::initializer_list<Choice> choices) {
  if (const GType known = g_type_from_name(name)) return known;
  auto* values = g_new0(GEnumValue, choices.size() + 1);  // the type keeps them for good
  int index = 0;
  for (const Choice& choice : choices) {
    values[index] = {index, choice.help, choice.nick};
    ++index;
  }
  return g_enum_register_static(name, values);
}

void Properties::add(GParamSpec* spec, std::function<void(const GValue*)> assign) {
  Entry& entry =
      entries_.emplace_back(Entry{g_param_spec_ref_sink(spec), G_VALUE_INIT, std::move(assign)});
  g_param_value_set_default(spec, g_value_init(&entry.value, spec->value_type));
}

}  // namespace tangible
