gst_tests += files(
  'augmentation.cpp',
  'object_chain.cpp',
)
