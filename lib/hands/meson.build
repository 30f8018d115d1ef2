core_sources += files(
  'cues.cpp',
  'detect/hand_detector.cpp',
  'detect/verifier.cpp',
  'fuse/evidence_fusion.cpp',
  'fuse/hand_fuser.cpp',
  'fuse/paper_fusion.cpp',
  'fuse/smooth_track.cpp',
  'hand_model.cpp',
  'motion/motion_layers.cpp',
  'motion/motion_segmenter.cpp',
  'motion/optical_flow.cpp',
  'particles/shape_filter.cpp',
  'scene/hand_scene.cpp',
  'skin/skin_classifier.cpp',
  'skin/skin_features.cpp',
  'skin/skin_segmenter.cpp',
)

training_sources += files(
  'train/dataset.cpp',
  'train/hand_corpus.cpp',
  'train/hand_pictures.cpp',
  'train/train_hands.cpp',
  'train/train_skin.cpp',
  'train/train_verifier.cpp',
)
