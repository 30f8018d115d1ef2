#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>

namespace tangible {

/// Each adds one subcommand, whose callback does the work and throws on failure.
void add_train_hands(CLI::App& app);
void add_train_objects(CLI::App& app);
void add_test_views(CLI::App& app);

inline void add_training_options(CLI::App& command, std::filesystem::path& output, double& effort) {
  command.add_option("-o,--output", output, "The model file to write")
      ->type_name("FILE")
      ->required();
  command.add_option("--effort", effort, "Scales the number of samples, and so the time")
      ->check(CLI::Range(0.001, 100.0))
      ->capture_default_str();
}

}  // namespace tangible
