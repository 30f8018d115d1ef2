training_command_sources += files(
  'hand_commands.cpp',
)
