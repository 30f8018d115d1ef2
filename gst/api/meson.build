install_headers(
  'tangible/gst.h',
  'tangible/results.h',
  'tangible/tracker.hpp',
  install_dir: headers_dir / 'tangible',
)

foreach fields : [
  {
    'name': 'tangible',
    'description': 'Tracks hands and objects in OpenCV images',
    'requires': 'opencv4',
    'libraries': '-ltangible',
  },
  {
    'name': 'tangible-gst',
    'description': 'Reads the results of gst-tangible from GStreamer buffers',
    'requires': 'gstreamer-1.0',
    'libraries': '-ltangible-gst -ltangible',
  },
]
  configure_file(
    input: 'library.pc.in',
    output: fields['name'] + '.pc',
    configuration: fields + {
      'version': meson.project_version(),
      'library_to_headers': layout.get('library_to_headers'),
    },
    install_dir: get_option('libdir') / 'pkgconfig',
  )
endforeach

library_sources = files('results.cpp', 'tracker.cpp')
buffer_library_sources = files('buffer.cpp')
exports = ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map']
