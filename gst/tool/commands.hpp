#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>

#include "tool/video_source.hpp"

namespace tangible {

/// Each adds subcommands, whose callbacks do the work and throw on failure.
void add_hand_commands(CLI::App& app);
void add_object_commands(CLI::App& app);
void add_track_commands(CLI::App& app);

inline void add_training_options(CLI::App& command, std::filesystem::path& output, double& effort) {
  command.add_option("-o,--output", output, "The model file to write")
      ->type_name("FILE")
      ->required();
  command.add_option("--effort", effort, "Scales the number of samples, and so the time")
      ->check(CLI::Range(0.001, 100.0))
      ->capture_default_str();
}

inline void add_camera_options(CLI::App& command, CameraMode& mode) {
  command.add_option("--size", mode.size, "Of a camera; by default the camera file's, or 1280x720")
      ->type_name("WxH");
  command.add_option("--rate", mode.rate, "A camera's frames a second")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
}

}  // namespace tangible

/// The training module's function that adds the hand and object commands.
extern "C" [[gnu::visibility("default")]] void tangible_add_training_commands(CLI::App* app);
