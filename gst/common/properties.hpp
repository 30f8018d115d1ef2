#pragma once

#include <gst/gst.h>

#include <functional>
#include <initializer_list>
#include <mutex>
#include <string>
#include <vector>

namespace tangible {

/// Binds an element's settings to GObject properties. A setting's value when it is bound is the
/// default. Any thread may set a property; the setting changes only in apply(), between frames.
class Properties {
 public:
  /// Whether a change takes effect at once, or at the next start.
  enum class Changes { while_playing, when_stopped };

  Properties() = default;
  Properties(const Properties&) = delete;
  Properties& operator=(const Properties&) = delete;
  ~Properties();

  void number(const char* name, double& setting, double least, double most, const char* help);
  void number(const char* name, int& setting, int least, int most, const char* help,
              Changes changes = Changes::while_playing);
  void flag(const char* name, bool& setting, const char* help,
            Changes changes = Changes::while_playing);
  void text(const char* name, std::string& setting, const char* help,
            Changes changes = Changes::while_playing);
  void file(const char* name, std::string& setting, const char* help) {
    text(name, setting, help, Changes::when_stopped);
  }

  struct Choice {
    const char* nick;
    const char* help;
  };
  /// `choices` are in the enumeration's order.
  template <class Enum>
  void choice(const char* name, Enum& setting, const char* type_name,
              std::initializer_list<Choice> choices, const char* help,
              Changes changes = Changes::while_playing) {
    add(g_param_spec_enum(name, name, help, enum_type(type_name, choices),
                          static_cast<int>(setting), flags(changes)),
        [&setting](const GValue* value) { setting = static_cast<Enum>(g_value_get_enum(value)); });
  }

  void install(GObjectClass* type) const;
  void set(guint id, const GValue* value);
  void get(guint id, GValue* value) const;
  void apply();

 private:
  struct Entry {
    GParamSpec* spec;
    GValue value;
    std::function<void(const GValue*)> assign;
  };

  static GParamFlags flags(Changes changes);
  static GType enum_type(const char* name, std::initializer_list<Choice> choices);
  void add(GParamSpec* spec, std::function<void(const GValue*)> assign);

  mutable std::mutex mutex_;  // no other lock is taken while it is held
  std::vector<Entry> entries_;
  bool changed_ = false;
};

}  // namespace tangible
