tool_sources += files(
  'object_commands.cpp',
)
