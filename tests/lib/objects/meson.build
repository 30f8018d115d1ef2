lib_tests += files(
  'change.cpp',
  'edit_model.cpp',
  'footage.cpp',
  'object_files.cpp',
  'photo_training.cpp',
  'pose.cpp',
  'scan.cpp',
  'surface_error.cpp',
  'symmetry.cpp',
  'track_life.cpp',
)

enrolment = executable('enrolment', '../../bench/enrolment.cpp', 'surface_error.cpp', dependencies: training, kwargs: test_options)
