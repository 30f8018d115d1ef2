core_sources += files(
  'change/change_segmenter.cpp',
  'object_model.cpp',
  'pose/acquire.cpp',
  'pose/aligner.cpp',
  'pose/describe.cpp',
  'pose/edge_model.cpp',
  'pose/edge_search.cpp',
  'pose/network_pose.cpp',
  'pose/object_track.cpp',
  'pose/object_tracker.cpp',
  'pose/pose_solver.cpp',
  'pose/table_plane.cpp',
  'recognise/object_finder.cpp',
  'recognise/recogniser.cpp',
  'scene/table_scene.cpp',
  'scene/toys.cpp',
)

training_sources += files(
  'train/mesh_file.cpp',
  'train/object_corpus.cpp',
  'train/train_objects.cpp',
  'train/view_scores.cpp',
  'train/views_table.cpp',
)
