gst_tests += files(
  'hand_chain.cpp',
)
