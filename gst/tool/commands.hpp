#pragma once

#include <CLI/App.hpp>

namespace tangible {

/// Each adds one subcommand, whose callback does the work and throws on failure.
void add_train_hands(CLI::App& app);

}  // namespace tangible
