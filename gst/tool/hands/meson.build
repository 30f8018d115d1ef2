tool_sources += files(
  'train_hands_command.cpp',
)
