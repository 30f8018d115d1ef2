#include <dlfcn.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "tool/commands.hpp"
#include "tool/own_files.hpp"

namespace tangible {
namespace {

/// They are in a module because their image codecs take longer to load than tracking takes to
/// start.
void add_training_commands(CLI::App& app) {
  setenv("OPENCV_IO_MAX_IMAGE_PIXELS", "256000000", 0);  // the codecs read it as they load
  void* module = dlopen(own_file("tangible-training.module").c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* add = module != nullptr ? dlsym(module, "tangible_add_training_commands") : nullptr;
  if (add == nullptr) throw std::runtime_error(dlerror());
  reinterpret_cast<decltype(&tangible_add_training_commands)>(add)(&app);
}

}  // namespace
}  // namespace tangible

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
    if (app.get_subcommands(is_called).empty()) tangible::add_training_commands(app);
    CLI11_PARSE(app, argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tangible: " << error.what() << '\n';
    return 1;
  }
}
