tool_sources += files(
  'outputs.cpp',
  'photo_source.cpp',
  'plot_paths.cpp',
  'read_paths.cpp',
  'results_table.cpp',
  'track_batch.cpp',
  'track_commands.cpp',
  'track_job.cpp',
)
