tool_sources += files(
  'outputs.cpp',
  'photo_source.cpp',
  'plot_paths.cpp',
  'read_paths.cpp',
  'track_batch.cpp',
  'track_commands.cpp',
  'track_job.cpp',
)
