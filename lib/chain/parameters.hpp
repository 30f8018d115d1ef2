#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace tangible {

/// A setting as users see it: an element's property, a command's option or a library's field.
struct Parameter {
  /// A choice is the index of its nick.
  using Value = std::variant<bool, int, double, std::string>;
  struct Choice {
    const char* nick;
    const char* help;
  };

  Parameter& read_at_start() {
    changes_while_playing = false;
    return *this;
  }
  /// Makes it a setting of the whole tracker too. Both trackers' options have one set of names.
  Parameter& as_option(const char* option_name) { return as_option(option_name, initial); }
  Parameter& as_option(const char* option_name, Value other_initial) {
    option = option_name;
    option_initial = std::move(other_initial);
    return *this;
  }

  const char* name;
  const char* help;
  std::function<void(const Value&)> assign;
  Value initial{};
  double least = 0;  ///< these two are of a number
  double most = 0;
  std::vector<Choice> choices{};
  const char* choice_type = nullptr;  ///< the name of its GType
  bool changes_while_playing = true;
  const char* option = nullptr;
  Value option_initial{};
};

/// Binds settings, which must outlive it. A setting's value when it is bound is its default.
struct Parameters {
  Parameter& flag(const char* name, bool& setting, const char* help) {
    return add<bool>(name, setting, help);
  }
  template <class Number>
  Parameter& number(const char* name, Number& setting, double least, double most,
                    const char* help) {
    Parameter& added = add<Number>(name, setting, help);
    added.least = least;
    added.most = most;
    return added;
  }
  Parameter& text(const char* name, std::string& setting, const char* help) {
    return add<std::string>(name, setting, help);
  }
  Parameter& file(const char* name, std::string& setting, const char* help) {
    return text(name, setting, help).read_at_start();
  }
  /// `choices` are in the enumeration's order.
  template <class Enum>
  Parameter& choice(const char* name, Enum& setting, const char* type_name,
                    std::vector<Parameter::Choice> choices, const char* help) {
    Parameter& added = add<int>(name, setting, help);
    added.choices = std::move(choices);
    added.choice_type = type_name;
    return added;
  }

  std::vector<Parameter> list;

 private:
  template <class Stored, class Setting>
  Parameter& add(const char* name, Setting& setting, const char* help) {
    const auto assign = [&setting](const Parameter::Value& value) {
      setting = static_cast<Setting>(std::get<Stored>(value));
    };
    Parameter& added = list.emplace_back(Parameter{name, help, assign});
    added.initial.emplace<Stored>(static_cast<Stored>(setting));
    return added;
  }
};

}  // namespace tangible
