tool_sources += files(
  'hand_commands.cpp',
)
