#include "core/text.hpp"

#include <glib.h>

#include <algorithm>
#include <cmath>

namespace tangible {

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), g_ascii_tolower);
  return text;
}

std::string trimmed(const std::string& text) {
  g_autofree char* copy = g_strdup(text.c_str());
  return g_strstrip(copy);
}

std::optional<double> parse_number(std::string text) {
  text = trimmed(text);
  std::ranges::replace(text, ',', '.');
  char* end = nullptr;
  const double value = g_ascii_strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace tangible
