#pragma once

#include <gst/gst.h>

#include <functional>
#include <memory>
#include <string>

#include "chain/chain_kind.hpp"
#include "chain/frame.hpp"
#include "common/properties.hpp"

namespace tangible {

/// The C++ side of an element, owned by its GObject. Exceptions from any hook become bus errors.
class Element {
 public:
  /// What a family of elements needs from GStreamer.
  struct Family {
    GType (*parent)();
    const char* classification;
    void (*init_class)(GstElementClass* type, const Element& prototype);
  };

  Element() = default;
  Element(const Element&) = delete;
  Element& operator=(const Element&) = delete;
  virtual ~Element() = default;

  virtual void declare(Parameters& /*parameters*/) {}
  /// Called before the first frame of each run.
  virtual void start() {}

  using Factory = std::function<std::unique_ptr<Element>()>;
  static bool register_kind(GstPlugin* plugin, const ElementInfo& info, const Family& family,
                            Factory create);
  /// `Kind` has a static `info`, and inherits `family`.
  template <class Kind>
  static bool register_kind(GstPlugin* plugin) {
    return register_kind(plugin, Kind::info, Kind::family,
                         []() -> std::unique_ptr<Element> { return std::make_unique<Kind>(); });
  }

 protected:
  template <class Kind>
  static Kind& of(gpointer object) {
    return static_cast<Kind&>(owned_by(object));
  }
  /// Declares the properties that a whole family has.
  virtual void declare_for_family(Parameters& /*parameters*/) {}
  /// Called once, when the GObject is there.
  virtual void construct() {}
  /// Applies changed properties and runs `work`. Returns false after posting a bus error.
  bool guard(const std::function<void()>& work);
  void warn(const std::string& message);
  void inform(const std::string& message);
  [[nodiscard]] GstElement* object() const { return object_; }

 private:
  struct Registration;

  void bind_properties();
  static void init_class(gpointer type, gpointer data);
  static void init_instance(GTypeInstance* instance, gpointer type);
  static Element& owned_by(gpointer object);

  GstElement* object_ = nullptr;
  Properties properties_;
};

inline std::string type_name_of(const char* element) { return std::string("Tangible-") + element; }
void describe_class(GstElementClass* type, const ElementInfo& info, const char* classification);
/// Takes over `caps`.
void add_pad_template(GstElementClass* type, GstPadDirection direction, GstCaps* caps);

}  // namespace tangible
