#pragma once

#include <glib.h>

namespace tangible {

/// One of GLib's log domains. The plugin passes each on to the GStreamer debug category of its
/// name.
struct Log {
  /// For a change that users see in the results.
  template <class... Values>
  void info(const char* format, Values... values) const {
    g_log(domain, G_LOG_LEVEL_INFO, format, values...);
  }
  template <class... Values>
  void debug(const char* format, Values... values) const {
    g_log(domain, G_LOG_LEVEL_DEBUG, format, values...);
  }

  const char* domain;
};

constexpr Log hand_log{"tangible-hands"};
constexpr Log object_log{"tangible-objects"};

}  // namespace tangible
