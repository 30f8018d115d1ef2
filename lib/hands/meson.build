core_sources += files(
  'cues.cpp',
  'detect/hand_detector.cpp',
  'detect/verifier.cpp',
  'fuse/carried_skeleton.cpp',
  'fuse/evidence_fusion.cpp',
  'fuse/hand_fuser.cpp',
  'fuse/hand_track.cpp',
  'fuse/paper_fusion.cpp',
  'fuse/smooth_track.cpp',
  'gesture/gesture_reader.cpp',
  'gesture/posture.cpp',
  'hand_model.cpp',
  'infer/layer_graph.cpp',
  'motion/motion_layers.cpp',
  'motion/motion_segmenter.cpp',
  'motion/optical_flow.cpp',
  'particles/shape_filter.cpp',
  'pose/hand_networks.cpp',
  'pose/look_planner.cpp',
  'pose/joint_finder.cpp',
  'pose/pose_models.cpp',
  'scene/gesture_script.cpp',
  'scene/hand_scene.cpp',
  'skeleton.cpp',
  'skin/skin_classifier.cpp',
  'skin/skin_features.cpp',
  'skin/skin_learner.cpp',
  'skin/skin_segmenter.cpp',
)

tflite_schema = custom_target(
  input: 'infer/tflite.fbs',
  output: 'tflite_generated.h',
  command: [find_program('flatc'), '--cpp', '-o', '@OUTDIR@', '@INPUT@'],
)

xnnpack = cpp.find_library('XNNPACK', has_headers: 'xnnpack.h', required: get_option('handpose'))
core_dependencies += xnnpack
core_sources += [tflite_schema, files(xnnpack.found() ? 'infer/inference.cpp' : 'infer/inference_absent.cpp')]

training_dependencies += dependency('libarchive')
training_sources += files(
  'pose/install_models.cpp',
  'train/dataset.cpp',
  'train/hand_corpus.cpp',
  'train/hand_pictures.cpp',
  'train/train_hands.cpp',
  'train/train_skin.cpp',
  'train/train_verifier.cpp',
)
