#pragma once

#include <optional>
#include <string>

namespace tangible {

/// With ASCII letters in lower case.
std::string lower_case(std::string text);

/// Without the white space at both ends.
std::string trimmed(const std::string& text);

/// A finite number with a decimal point or comma, whatever the locale. None for other text.
std::optional<double> parse_number(std::string text);

}  // namespace tangible
