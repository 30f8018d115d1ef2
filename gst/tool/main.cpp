#include <CLI/CLI.hpp>
#include <iostream>

#include "tool/commands.hpp"

int main(int argc, char** argv) {
  try {
    CLI::App app("Train the trackers of gst-tangible", "tangible");
    app.set_version_flag("--version", TANGIBLE_VERSION);
    app.require_subcommand(1);
    tangible::add_train_hands(app);
    tangible::add_train_objects(app);
    tangible::add_test_views(app);
    CLI11_PARSE(app, argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tangible: " << error.what() << '\n';
    return 1;
  }
}
