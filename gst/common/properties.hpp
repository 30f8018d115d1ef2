#pragma once

#include <gst/gst.h>

#include <mutex>

#include "chain/parameters.hpp"

namespace tangible {

/// A floating description of the parameter as a GObject property.
GParamSpec* property_for(const Parameter& parameter);

/// An element's parameters, as properties whose ids count them from 1. Any thread may set one; the
/// setting behind it changes only in apply(), between frames.
class Properties {
 public:
  void bind(Parameters parameters);
  void install(GObjectClass* type) const;
  void set(guint id, const GValue* value);
  void get(guint id, GValue* value) const;
  void apply();

 private:
  std::vector<Parameter> parameters_;
  mutable std::mutex mutex_;  // no other lock is taken while it is held
  std::vector<Parameter::Value> values_;
  bool changed_ = false;
};

}  // namespace tangible
