project(
  'gst-tangible',
  'cpp',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  '-DTANGIBLE_VERSION="@0@"'.format(meson.project_version()),
  # Most kernels use at most 256-bit vectors. core/wide_simd.hpp turns AVX-512 on for the others.
  '-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)',
  '-fno-math-errno',
  '-fvisibility=hidden',
  language: 'cpp',
)

precompiled = {'cpp_pch': meson.project_source_root() / 'lib/precompiled/libraries.hpp'}

subdir('lib')
subdir('gst')

# Built here, because GStreamer would try any library under build/gst as a plugin.
library_options = {
  'include_directories': 'gst',
  'link_args': exports,
  'version': meson.project_version(),
  'install': true,
}
tracker_library = shared_library(
  'tangible',
  library_sources,
  link_with: elements,  # only for what it has of gst/api, which needs no GStreamer
  dependencies: core,
  kwargs: library_options,
)
buffer_library = shared_library(
  'tangible-gst',
  buffer_library_sources,
  link_with: tracker_library,
  dependencies: gstreamer,
  install_rpath: '$ORIGIN',
  kwargs: library_options,
)
alias_target('libraries', tracker_library, buffer_library)

if get_option('tests').require(dependency('check', required: false).found(), error_message: 'the tests need Check').allowed()
  subdir('tests')
endif
