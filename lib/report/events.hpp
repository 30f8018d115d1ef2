#pragma once

#include <variant>

#include "report/report.hpp"

namespace tangible {

struct Event {
  [[nodiscard]] const char* kind() const {
    return std::holds_alternative<Report::Hand>(about) ? "hand" : "object";
  }

  const char* name;
  /// For what ends, as it last was.
  std::variant<Report::Hand, Report::Object, Report::Pointing> about;
};

/// What ends comes before what begins.
std::vector<Event> events_between(const Report& earlier, const Report& later);

}  // namespace tangible
