#include <CLI/CLI.hpp>
#include <iostream>

#include "tool/commands.hpp"

int main(int argc, char** argv) {
  try {
    CLI::App app("Track hands and objects in video, and train the trackers", "tangible");
    app.set_version_flag("--version", TANGIBLE_VERSION);
    app.require_subcommand(1);
    tangible::add_track_commands(app);
    tangible::add_hand_commands(app);
    tangible::add_object_commands(app);
    CLI11_PARSE(app, argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tangible: " << error.what() << '\n';
    return 1;
  }
}
