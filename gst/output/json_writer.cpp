#include "output/json_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tangible {

JsonWriter& JsonWriter::key(std::string_view name) {
  next().append(1, '"').append(name).append("\":");
  return *this;
}

void JsonWriter::number(double value, int decimals) {
  std::array<char, 64> digits;
  auto [end, failure] =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals);
  if (failure != std::errc() || !std::isfinite(value)) {
    next().append("null");
    return;
  }
  while (end[-1] == '0' && end[-2] != '.') --end;
  next().append(digits.begin(), end);
}

void JsonWriter::text(const std::string& value) {
  next().append(
      nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string& JsonWriter::next() {
  constexpr std::size_t usual_bytes = 2048;
  if (line_.empty()) {
    line_.reserve(usual_bytes);
  } else if (line_.back() != '{' && line_.back() != '[' && line_.back() != ':') {
    line_.push_back(',');
  }
  return line_;
}

}  // namespace tangible
