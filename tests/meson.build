test_options = {
  'cpp_args': [
    '-DTANGIBLE_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DTANGIBLE_TOY_MODEL="@0@"'.format(toy_model.full_path()),
  ],
  'override_options': ['optimization=1'],  # quicker to compile; the libraries do the work
}

test_dependencies = [training, element_dependencies, dependency('check')]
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
  'lib/geometry/geometry.cpp',
  'lib/image/working_image.cpp',
  'lib/interaction/holds.cpp',
  'lib/learn/booster.cpp',
  'lib/learn/model_file.cpp',
  'lib/learn/network.cpp',
)
gst_tests = files(
  'gst/api.cpp',
  'gst/formats.cpp',
  'gst/live.cpp',
  'gst/messages.cpp',
  'gst/metadata.cpp',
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
    test(name, program, depends: shipped_model, env: {'G_DEBUG': 'fatal-criticals'}, timeout: 900)
  endif
endforeach

# The object chain's tests use this model. As a target of theirs, every build would train it.
test('train-toys', tool, args: toy_training + toy_model.full_path(), priority: 1, is_parallel: false, timeout: 900)
test('commands', find_program('commands.sh'), args: meson.project_build_root(), depends: [plugin, tool, shipped_model, enrolment], timeout: 300)

test('layers', find_program('layers.sh'))

foreach script : ['install.sh', 'tcp_clients.sh', 'track.sh', 'track_live.sh', 'tuio_clients.sh']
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
