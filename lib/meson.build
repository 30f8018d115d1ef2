# OpenCV's pkg-config file names every module, and loading them all costs a pipeline 100 MB.
opencv_headers = dependency('opencv4', include_type: 'system').partial_dependency(
  compile_args: true,
  includes: true,
)
opencv_dirs = [dependency('opencv4').get_variable('libdir')]

core_dependencies = [
  opencv_headers,
  cpp.find_library('opencv_core', dirs: opencv_dirs),
  cpp.find_library('opencv_imgproc', dirs: opencv_dirs),
  dependency('libhwy', include_type: 'system'),
  dependency('glib-2.0', include_type: 'system'),
  dependency('zlib'),
]

model_schema = custom_target(
  input: 'learn/model_file.fbs',
  output: 'model_file_generated.h',
  command: [find_program('flatc'), '--cpp', '-o', '@OUTDIR@', '@INPUT@'],
)

core = declare_dependency(
  include_directories: '.',
  dependencies: core_dependencies,
  link_with: static_library(
    'tangible-core',
    model_schema,
    'core/files.cpp',
    'detect/cascade.cpp',
    'detect/channels.cpp',
    'detect/patch.cpp',
    'detect/scanner.cpp',
    'hands/cues.cpp',
    'hands/detect/hand_detector.cpp',
    'hands/detect/verifier.cpp',
    'hands/fuse/evidence_fusion.cpp',
    'hands/fuse/hand_fuser.cpp',
    'hands/fuse/paper_fusion.cpp',
    'hands/fuse/smooth_track.cpp',
    'hands/hand_model.cpp',
    'hands/motion/motion_layers.cpp',
    'hands/motion/motion_segmenter.cpp',
    'hands/motion/optical_flow.cpp',
    'hands/particles/shape_filter.cpp',
    'hands/scene/hand_scene.cpp',
    'hands/skin/skin_classifier.cpp',
    'hands/skin/skin_features.cpp',
    'hands/skin/skin_segmenter.cpp',
    'image/blend.cpp',
    'image/frame_view.cpp',
    'image/paint.cpp',
    'image/resample.cpp',
    'image/smooth.cpp',
    'image/working_image.cpp',
    'learn/matrix_product.cpp',
    'learn/model_file.cpp',
    'learn/network.cpp',
    'learn/network_runner.cpp',
    'scene/figure_renderer.cpp',
    'scene/hand_figure.cpp',
    dependencies: core_dependencies,
  ),
)

# Apart from the core, so that the plugin does not load image codecs and parsers.
training_dependencies = [
  core,
  cpp.find_library('opencv_imgcodecs', dirs: opencv_dirs),
  dependency('nlohmann_json'),
  dependency('pugixml'),
  dependency('yaml-cpp'),
]

training = declare_dependency(
  dependencies: training_dependencies,
  link_with: static_library(
    'tangible-training',
    'hands/train/dataset.cpp',
    'hands/train/hand_corpus.cpp',
    'hands/train/hand_pictures.cpp',
    'hands/train/train_hands.cpp',
    'hands/train/train_skin.cpp',
    'hands/train/train_verifier.cpp',
    'learn/booster.cpp',
    'learn/network_trainer.cpp',
    'train/augment.cpp',
    'train/collage.cpp',
    'train/corpus.cpp',
    'train/curriculum.cpp',
    'train/picture.cpp',
    'train/rendered_hands.cpp',
    'train/samples.cpp',
    'train/train_cascade.cpp',
    dependencies: training_dependencies,
  ),
)

subdir('models')
