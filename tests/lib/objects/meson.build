lib_tests += files(
  'change.cpp',
  'object_files.cpp',
  'photo_training.cpp',
  'pose.cpp',
)
