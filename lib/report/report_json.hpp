#pragma once

#include <nlohmann/json.hpp>

#include "report/report.hpp"

namespace tangible {

using Json = nlohmann::ordered_json;

void to_json(Json& json, const Report& report);
void to_json(Json& json, const Report::Hand& hand);
void to_json(Json& json, const Report::Object& object);
void to_json(Json& json, const Report::Pointing& pair);

/// With no line break. It is valid whatever bytes the labels hold.
std::string json_line_of(const Report& report);
/// Throws if the line is not one of those.
Report report_from(std::string_view json_line);

}  // namespace tangible
