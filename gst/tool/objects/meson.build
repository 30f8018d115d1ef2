training_command_sources += files(
  'object_commands.cpp',
  'read_views.cpp',
  'sheet_commands.cpp',
)
