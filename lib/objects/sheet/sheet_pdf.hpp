#pragma once

#include <string>

namespace tangible {

enum class Paper { a4, letter };

/// One landscape page with the sheet at true size, and a ruler to check the print.
std::string sheet_pdf(Paper paper);

}  // namespace tangible
