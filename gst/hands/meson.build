element_sources += files(
  'acfdetect.cpp',
  'afmfuse.cpp',
  'hand_painter.cpp',
  'handgesture.cpp',
  'handpose.cpp',
  'hands_json.cpp',
  'handtracker.cpp',
  'macsflow.cpp',
  'shapepf.cpp',
  'skinseg.cpp',
)
