element_sources += files(
  'framediffseg.cpp',
  'object_painter.cpp',
  'objects_json.cpp',
  'phopose.cpp',
  'phorecog.cpp',
  'photracker.cpp',
)
