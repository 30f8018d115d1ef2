#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "tool/commands.hpp"
#include "tool/training_module.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a write past the limit of size then fails, and is cleaned up
  try {
    CLI::App app("Track hands and objects in video, and train the trackers", "tangible");
    app.set_version_flag("--version", TANGIBLE_VERSION);
    app.require_subcommand(1);
    tangible::add_track_commands(app);
    const auto is_called = [&](CLI::App* command) {
      return argc > 1 && command->check_name(argv[1]);
    };
    if (app.get_subcommands(is_called).empty())
      tangible::training_function<decltype(tangible_add_training_commands)>(
          "tangible_add_training_commands")(&app);
    CLI11_PARSE(app, argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tangible: " << error.what() << '\n';
    return 1;
  }
}
