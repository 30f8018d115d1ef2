gst_tests += files(
  'object_chain.cpp',
)
