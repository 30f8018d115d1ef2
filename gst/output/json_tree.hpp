#pragma once

#include <nlohmann/json.hpp>

namespace tangible {

/// For those who read a line of results.
using Json = nlohmann::ordered_json;

/// Empty if there is no such field.
inline const Json& list_in(const Json& fields, const char* name) {
  static const Json none = Json::array();
  const auto found = fields.find(name);
  return found != fields.end() ? *found : none;
}

}  // namespace tangible
