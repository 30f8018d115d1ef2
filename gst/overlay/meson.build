element_sources += files(
  'canvas.cpp',
  'composition.cpp',
  'hand_painter.cpp',
  'lettering.cpp',
  'mesh_reader.cpp',
  'object_painter.cpp',
  'trackoverlay.cpp',
)

# Its name does not end in .so, or GStreamer would try it as a plugin.
mesh_reader = shared_module(
  'tangible-meshes',
  'mesh_reader_module.cpp',
  dependencies: training,
  name_prefix: '',
  name_suffix: 'module',
  install: true,
  install_dir: plugin_dir,
)

# So that whoever builds the plugin alone gets the module too.
element_sources += custom_target(output: 'mesh_reader_built.h', command: ['touch', '@OUTPUT@'], depends: mesh_reader)
