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
  dependency('eigen3', include_type: 'system'),
  dependency('nlohmann_json'),
  dependency('yaml-cpp'),
  dependency('zlib'),
]

model_schema = custom_target(
  input: 'learn/model_file.fbs',
  output: 'model_file_generated.h',
  command: [find_program('flatc'), '--cpp', '-o', '@OUTDIR@', '@INPUT@'],
)

core_sources = files(
  'chain/chain.cpp',
  'chain/frame.cpp',
  'core/files.cpp',
  'core/json_file.cpp',
  'core/settings.cpp',
  'core/text.cpp',
  'detect/cascade.cpp',
  'detect/channels.cpp',
  'detect/patch.cpp',
  'detect/scanner.cpp',
  'draw/drawing.cpp',
  'draw/shapes.cpp',
  'draw/surface.cpp',
  'geometry/camera.cpp',
  'geometry/camera_file.cpp',
  'geometry/mesh.cpp',
  'geometry/rasteriser.cpp',
  'image/blend.cpp',
  'image/component_reader.cpp',
  'image/frame_view.cpp',
  'image/masks.cpp',
  'image/paint.cpp',
  'image/point_sampler.cpp',
  'image/resample.cpp',
  'image/scene_clock.cpp',
  'image/smooth.cpp',
  'image/tone_map.cpp',
  'image/working_image.cpp',
  'interaction/holds.cpp',
  'learn/byte_network.cpp',
  'learn/byte_product.cpp',
  'learn/model_file.cpp',
  'learn/network.cpp',
  'learn/quantised_network.cpp',
  'report/events.cpp',
  'report/masks.cpp',
  'report/report.cpp',
  'report/report_json.cpp',
  'report/table.cpp',
  'scene/figure_renderer.cpp',
  'scene/hand_figure.cpp',
  'scene/table_top.cpp',
  'trackers/chains.cpp',
)

# Apart from the core, so that the plugin does not load image codecs and parsers.
training_dependencies = [
  cpp.find_library('opencv_imgcodecs', dirs: opencv_dirs),
  cpp.find_library('csv'),
  cpp.find_library('meshoptimizer'),
  dependency('stb', include_type: 'system'),
  dependency('tinyobjloader'),
  dependency('pugixml'),
]

training_sources = files(
  'core/csv.cpp',
  'core/pending_file.cpp',
  'learn/booster.cpp',
  'learn/matrix_product.cpp',
  'learn/network_runner.cpp',
  'learn/network_trainer.cpp',
  'mesh/gltf_buffers.cpp',
  'mesh/gltf_file.cpp',
  'mesh/mesh_file.cpp',
  'mesh/mesh_source.cpp',
  'mesh/obj_file.cpp',
  'mesh/ply_file.cpp',
  'mesh/stl_file.cpp',
  'train/augment.cpp',
  'train/collage.cpp',
  'train/corpus.cpp',
  'train/curriculum.cpp',
  'train/image_file.cpp',
  'train/picture.cpp',
  'train/rendered_hands.cpp',
  'train/samples.cpp',
  'train/train_cascade.cpp',
)

subdir('models')
subdir('hands')
subdir('objects')

core = declare_dependency(
  include_directories: '.',
  dependencies: core_dependencies,
  link_with: static_library('tangible-core', model_schema, core_sources, link_with: network_bytes, dependencies: core_dependencies, kwargs: precompiled),
)

training = declare_dependency(
  dependencies: [core, training_dependencies],
  link_with: static_library('tangible-training', training_sources, dependencies: [core, training_dependencies], kwargs: precompiled),
)

synth = declare_dependency(
  dependencies: training,
  link_with: static_library('tangible-synth', synth_sources, dependencies: training, build_by_default: false, kwargs: precompiled),
)
executable('write-pairs', pair_writer_sources, dependencies: synth, build_by_default: false, kwargs: precompiled)
