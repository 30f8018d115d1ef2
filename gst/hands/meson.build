element_sources += files(
  'acfdetect.cpp',
  'afmfuse.cpp',
  'hand_elements.cpp',
  'hand_painter.cpp',
  'hands_json.cpp',
  'macsflow.cpp',
  'shapepf.cpp',
  'skinseg.cpp',
)
