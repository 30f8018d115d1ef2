#include "tool/commands.hpp"

void tangible_add_training_commands(CLI::App* app) {
  tangible::add_hand_commands(*app);
  tangible::add_object_commands(*app);
}
