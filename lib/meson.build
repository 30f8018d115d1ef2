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
    'hands/cues.cpp',
    'hands/detect/cascade.cpp',
    'hands/detect/channels.cpp',
    'hands/detect/hand_detector.cpp',
    'hands/detect/scanner.cpp',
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
    'hands/scene/figure_renderer.cpp',
    'hands/scene/hand_figure.cpp',
    'hands/scene/hand_scene.cpp',
    'hands/skin/skin_classifier.cpp',
    'hands/skin/skin_features.cpp',
    'hands/skin/skin_segmenter.cpp',
    'image/blend.cpp',
    'image/frame_view.cpp',
    'image/resample.cpp',
    'image/smooth.cpp',
    'image/working_image.cpp',
    'learn/matrix_product.cpp',
    'learn/model_file.cpp',
    'learn/network.cpp',
    'learn/network_runner.cpp',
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
    'hands/train/augment.cpp',
    'hands/train/collage.cpp',
    'hands/train/corpus.cpp',
    'hands/train/dataset.cpp',
    'hands/train/picture.cpp',
    'hands/train/rendered_hands.cpp',
    'hands/train/samples.cpp',
    'hands/train/train_cascade.cpp',
    'hands/train/train_hands.cpp',
    'hands/train/train_skin.cpp',
    'hands/train/train_verifier.cpp',
    'learn/booster.cpp',
    'learn/network_trainer.cpp',
    dependencies: training_dependencies,
  ),
)

subdir('models')
