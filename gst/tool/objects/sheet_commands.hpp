#pragma once

#include <CLI/CLI.hpp>

namespace tangible {

/// The commands that print the sheet, or read a video of it.
void add_sheet_commands(CLI::App& app);

}  // namespace tangible
