gst_tests += files(
  'hand_chain.cpp',
  'hand_tracker.cpp',
)
