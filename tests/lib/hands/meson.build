lib_tests += files(
  'detect.cpp',
  'evidence_fusion.cpp',
  'motion.cpp',
  'paper_fusion.cpp',
  'skin.cpp',
  'training.cpp',
)
