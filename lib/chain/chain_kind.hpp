#pragma once

#include <memory>
#include <vector>

#include "chain/parameters.hpp"

namespace tangible {

class Stage;

struct ElementInfo {
  const char* name;
  const char* title;
  const char* description;
};

struct StageKind {
  enum class Role {
    usual,
    optional,  ///< it has an element, but the tracker leaves it out
    owns_hands,
    owns_objects,
  };

  template <class Kind>
  static StageKind of(Role role = Role::usual) {
    return {Kind::info, []() -> std::unique_ptr<Stage> { return std::make_unique<Kind>(); }, role};
  }

  /// Those of its parameters that its tracker has too, with the tracker's defaults. They are bound
  /// to nothing.
  [[nodiscard]] std::vector<Parameter> options() const;

  ElementInfo info;
  std::unique_ptr<Stage> (*make)();
  Role role;
};

/// A tracker, as the list of its stages.
struct ChainKind {
  /// Of all its stages. One that several have comes once.
  [[nodiscard]] std::vector<Parameter> options() const;

  ElementInfo info;
  std::vector<StageKind> stages;
};

}  // namespace tangible
