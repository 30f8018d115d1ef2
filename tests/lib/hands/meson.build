lib_tests += files(
  'detect.cpp',
  'evidence_fusion.cpp',
  'gestures.cpp',
  'joint_fusion.cpp',
  'learning.cpp',
  'motion.cpp',
  'paper_fusion.cpp',
  'pose_models.cpp',
  'skin.cpp',
  'training.cpp',
)
if xnnpack.found()
  lib_tests += [files('inference.cpp'), tflite_schema]
endif
