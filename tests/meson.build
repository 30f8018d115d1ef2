test_options = {
  'cpp_args': [
    '-DTANGIBLE_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DTANGIBLE_TOY_MODEL="@0@"'.format(toy_model.full_path()),
  ],
  'override_options': ['optimization=1'],  # quicker to compile; the libraries do the work
}

test_dependencies = [synth, element_dependencies, dependency('check')]
support = static_library(
  'support',
  'support/images.cpp',
  'support/pipeline.cpp',
  'support/test.cpp',
  'support/tracks.cpp',
  dependencies: test_dependencies,
  kwargs: test_options,
)

peer_dependencies = [
  cpp.find_library('opencv_video', dirs: opencv_dirs),
  cpp.find_library('opencv_videoio', dirs: opencv_dirs),
]

lib_tests = files(
  'lib/core/outputs.cpp',
  'lib/draw/drawing.cpp',
  'lib/geometry/camera_files.cpp',
  'lib/geometry/geometry.cpp',
  'lib/image/working_image.cpp',
  'lib/instruction_sets.cpp',
  'lib/interaction/holds.cpp',
  'lib/learn/booster.cpp',
  'lib/learn/byte_network.cpp',
  'lib/learn/model_file.cpp',
  'lib/learn/network.cpp',
  'lib/mesh/mesh_files.cpp',
  'lib/train/image_files.cpp',
)
gst_tests = files(
  'gst/api.cpp',
  'gst/camera.cpp',
  'gst/formats.cpp',
  'gst/live.cpp',
  'gst/messages.cpp',
  'gst/metadata.cpp',
  'gst/orientation.cpp',
  'gst/outputs.cpp',
  'gst/streams/neighbours.cpp',
  'gst/streams/pictures.cpp',
  'gst/streams/scenes.cpp',
  'gst/streams/threads.cpp',
  'gst/streams/timing.cpp',
  'gst/tuio.cpp',
)
subdir('lib/hands')
subdir('lib/objects')
subdir('gst/hands')
subdir('gst/objects')
if get_option('b_sanitize').contains('address')
  gst_tests += files('support/early_leaks.cpp')
elif get_option('b_sanitize') == 'thread'  # only the tests with several threads
  gst_tests = files('gst/live.cpp', 'gst/objects/augmentation.cpp', 'support/glib_locks.cpp')
  gst_tests += files('gst/streams/neighbours.cpp', 'gst/streams/scenes.cpp', 'gst/streams/threads.cpp')
endif

# The leak tracer warns as each test ends, and that fails it.
strict = {'G_DEBUG': 'fatal-warnings', 'GST_TRACERS': 'leaks'}
programs = {'lib': lib_tests, 'gst': gst_tests, 'bench': files('bench/measure.cpp')}

foreach name, sources : programs
  program = executable(
    name == 'bench' ? 'measure' : 'test-' + name,
    sources,
    include_directories: '../gst',
    link_with: [support, elements, name == 'gst' ? tracker_library : []],
    dependencies: [test_dependencies, name == 'bench' ? peer_dependencies : []],
    kwargs: test_options + (name == 'bench' ? {} : precompiled),
  )
  if name != 'bench'
    test(name, program, depends: shipped_model, env: strict, protocol: 'tap', timeout: 900)
  endif
endforeach

# The object chain's tests use this model. As a target of theirs, every build would make it.
test('train-toys', tool, args: toy_training + toy_model.full_path(), priority: 1, is_parallel: false, timeout: 900)
test('commands', find_program('apps/commands.sh'), args: meson.project_build_root(), depends: [plugin, tool, shipped_model, enrolment], timeout: 300)

test('layers', find_program('layers.sh'))

foreach script : ['damage.sh', 'hard_times.sh', 'install.sh', 'tcp_clients.sh', 'track.sh', 'track_live.sh', 'tuio_clients.sh']
  test(
    script.split('.')[0],
    find_program('apps' / script),
    args: meson.project_build_root(),
    depends: [plugin, tool, shipped_model, buffer_library],
    timeout: 300,
  )
endforeach

# The install test builds this example. As a target, it is known to editors and clang-tidy.
executable(
  'opencv-example',
  '../pipelines/opencv.cpp',
  include_directories: '../gst/api',
  link_with: tracker_library,
  dependencies: dependency('opencv4', include_type: 'system'),
  build_by_default: false,
)

executable('make-views', 'bench/make_views.cpp', dependencies: synth, build_by_default: false, kwargs: test_options)
executable('make-footage', 'bench/make_footage.cpp', dependencies: synth, build_by_default: false, kwargs: test_options)

# These use only what users do: the plugin, and the installed headers.
benchmark = dependency('benchmark', required: false, disabler: true)
foreach name, needed : {'soak': [], 'speed': [benchmark, peer_dependencies]}
  executable(
    name,
    'bench' / name + '.cpp',
    'bench/footage.cpp',
    include_directories: '../gst/api',
    link_with: [tracker_library, buffer_library],
    dependencies: [core_dependencies, gstreamer, dependency('gstreamer-app-1.0'), dependency('gstreamer-check-1.0'), needed],
    build_by_default: false,
  )
endforeach
