#include "common/properties.hpp"

namespace tangible {
namespace {

GType enum_type_of(const Parameter& parameter) {
  if (const GType known = g_type_from_name(parameter.choice_type)) return known;
  auto* values = g_new0(GEnumValue, parameter.choices.size() + 1);  // the type keeps them for good
  for (int index = 0; index < std::ssize(parameter.choices); ++index)
    values[index] = {index, parameter.choices[index].help, parameter.choices[index].nick};
  return g_enum_register_static(parameter.choice_type, values);
}

Parameter::Value value_in(const GValue* value) {
  if (G_VALUE_HOLDS_BOOLEAN(value)) return g_value_get_boolean(value) != 0;
  if (G_VALUE_HOLDS_ENUM(value)) return g_value_get_enum(value);
  if (G_VALUE_HOLDS_INT(value)) return g_value_get_int(value);
  if (G_VALUE_HOLDS_DOUBLE(value)) return g_value_get_double(value);
  const char* text = g_value_get_string(value);
  return text != nullptr ? text : "";
}

const char* text_or_null(const Parameter::Value& value) {
  const auto& text = std::get<std::string>(value);
  return text.empty() ? nullptr : text.c_str();
}

}  // namespace

GParamSpec* property_for(const Parameter& parameter) {
  const char* name = parameter.name;
  const char* help = parameter.help;
  const Parameter::Value& initial = parameter.initial;
  const auto flags = static_cast<GParamFlags>(
      G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
      (parameter.changes_while_playing ? GST_PARAM_MUTABLE_PLAYING : GST_PARAM_MUTABLE_READY));
  if (!parameter.choices.empty())
    return g_param_spec_enum(name, name, help, enum_type_of(parameter), std::get<int>(initial),
                             flags);
  if (const auto* flag = std::get_if<bool>(&initial))
    return g_param_spec_boolean(name, name, help, *flag, flags);
  if (const auto* count = std::get_if<int>(&initial))
    return g_param_spec_int(name, name, help, static_cast<int>(parameter.least),
                            static_cast<int>(parameter.most), *count, flags);
  if (const auto* number = std::get_if<double>(&initial))
    return g_param_spec_double(name, name, help, parameter.least, parameter.most, *number, flags);
  return g_param_spec_string(name, name, help, text_or_null(initial), flags);
}

void Properties::bind(Parameters parameters) {
  parameters_ = std::move(parameters.list);
  for (const Parameter& parameter : parameters_) values_.push_back(parameter.initial);
}

void Properties::install(GObjectClass* type) const {
  for (guint index = 0; index < parameters_.size(); ++index)
    g_object_class_install_property(type, index + 1, property_for(parameters_[index]));
}

void Properties::set(guint id, const GValue* value) {
  const std::scoped_lock lock(mutex_);
  values_[id - 1] = value_in(value);
  changed_ = true;
}

void Properties::get(guint id, GValue* value) const {
  const std::scoped_lock lock(mutex_);
  const Parameter::Value& own = values_[id - 1];
  if (G_VALUE_HOLDS_BOOLEAN(value)) g_value_set_boolean(value, std::get<bool>(own));
  if (G_VALUE_HOLDS_ENUM(value)) g_value_set_enum(value, std::get<int>(own));
  if (G_VALUE_HOLDS_INT(value)) g_value_set_int(value, std::get<int>(own));
  if (G_VALUE_HOLDS_DOUBLE(value)) g_value_set_double(value, std::get<double>(own));
  if (G_VALUE_HOLDS_STRING(value)) g_value_set_string(value, text_or_null(own));
}

void Properties::apply() {
  const std::scoped_lock lock(mutex_);
  if (!changed_) return;
  for (std::size_t index = 0; index < values_.size(); ++index)
    parameters_[index].assign(values_[index]);
  changed_ = false;
}

}  // namespace tangible
