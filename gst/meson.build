gstreamer = [
  dependency('gstreamer-1.0', version: '>= 1.22', include_type: 'system'),
  dependency('gstreamer-base-1.0', include_type: 'system'),
  dependency('gstreamer-video-1.0', include_type: 'system'),
]

plugin_dir = get_option('libdir') / 'gstreamer-1.0'
headers_dir = get_option('includedir') / 'gst-tangible'
layout = configuration_data()
foreach name, folders : {
  'plugin_to_models': [plugin_dir, models_dir],
  'library_to_models': [get_option('libdir'), models_dir],
  'library_to_headers': [get_option('libdir'), headers_dir],
  'tool_to_plugin': [get_option('bindir'), plugin_dir],
}
  way = run_command(
    'realpath',
    '--canonicalize-missing',
    '--no-symlinks',
    '--relative-to=' + get_option('prefix') / folders[0],
    get_option('prefix') / folders[1],
    check: true,
  )
  layout.set(name, way.stdout().strip())
endforeach
configure_file(input: 'install_layout.hpp.in', output: 'install_layout.hpp', configuration: layout)

analytics = dependency('gstreamer-analytics-1.0', version: '>= 1.24', required: false, include_type: 'system')
if analytics.found()
  analytics = declare_dependency(dependencies: analytics, compile_args: '-DTANGIBLE_HAS_ANALYTICS')
endif
cairo = dependency('cairo', include_type: 'system')

element_dependencies = [core, gstreamer, analytics, cairo, cpp.find_library('lo'), dependency('dl')]

element_sources = files(
  'api/results_handle.cpp',
  'api/shipped_models.cpp',
  'common/element.cpp',
  'common/neighbours.cpp',
  'common/properties.cpp',
  'common/results_meta.cpp',
  'common/results_object.cpp',
  'common/source.cpp',
  'common/transform.cpp',
  'common/video_pixels.cpp',
  'output/trackcsv.cpp',
  'output/trackjson.cpp',
  'output/tuio_writer.cpp',
  'output/tuioenc.cpp',
  'plugin.cpp',
  'source/camera_mode.cpp',
  'source/trackcamsrc.cpp',
  'source/tracktestsrc.cpp',
  'stages/bus_reporter.cpp',
  'stages/region_mirror.cpp',
  'stages/stage_element.cpp',
  'stages/tracker_bin.cpp',
)
subdir('api')
subdir('overlay')

elements = static_library(
  'tangible-elements',
  element_sources,
  dependencies: element_dependencies,
  kwargs: precompiled,
)

plugin = shared_module(
  'gsttangible',
  link_whole: elements,
  link_args: exports,
  dependencies: element_dependencies,
  install: true,
  install_dir: plugin_dir,
)

tool_options = precompiled + {
  'dependencies': [training, gstreamer, cairo, dependency('gstreamer-app-1.0', include_type: 'system'), dependency('CLI11'), dependency('dl')],
  'override_options': ['optimization=1'],  # the argument parser is slow to compile, and never hot
}
tool_sources = files('tool/main.cpp')
training_command_sources = files('tool/training_module.cpp')
subdir('tool/hands')
subdir('tool/objects')
subdir('tool/track')

tool_common = static_library(
  'tangible-tool',
  'tool/container_check.cpp',
  'tool/launch.cpp',
  'tool/progress_bar.cpp',
  'tool/video_source.cpp',
  dependencies: [core, gstreamer],
)

# Its name does not end in .so, or GStreamer would try it as a plugin.
training_commands = shared_module(
  'tangible-training',
  training_command_sources,
  link_with: tool_common,
  link_args: exports,
  name_prefix: '',
  name_suffix: 'module',
  install: true,
  install_dir: plugin_dir,
  kwargs: tool_options,
)

tool = executable(
  'tangible',
  tool_sources,
  link_with: tool_common,
  link_depends: custom_target(output: 'training_commands_built', command: ['touch', '@OUTPUT@'], depends: training_commands),
  install: true,
  kwargs: tool_options,
)

# For the tests and the demo.
toy_training = ['train-objects', '--toys', '--output']
toy_model = custom_target(
  output: 'toys.pho',
  command: [tool, toy_training, '@OUTPUT@'],
  console: true,
  build_by_default: false,
)

meson.add_devenv({'GST_PLUGIN_PATH': meson.current_build_dir()})
