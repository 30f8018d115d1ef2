#pragma once

#include <vector>

#include "objects/object_model.hpp"
#include "objects/train/views_table.hpp"
#include "train/corpus.hpp"

namespace tangible {

/// The truth about one box of one picture; a Picture's tags count into a list of these.
struct ViewTruth {
  int object = 0;
  Matrix3 rotation;  ///< in a camera that looks straight at the object
  Point middle;
  float pixels_per_metre = 0;  ///< 0 where the photo does not tell
};

/// A photo, or a rendering on a table top, that training does not see.
struct TestView {
  cv::Mat3b rgb;
  Box box;
  int object = 0;
  Matrix3 rotation;
};

struct ObjectCorpus {
  /// Makes the table tops, clutter and hands that are no objects.
  ObjectCorpus(double effort, const Progress& progress);

  /// Renders the object's mesh from all sides, and mostly from above as it may lie on a table.
  void add_renderings(const std::vector<KnownObject>& objects, int object, int count);
  /// Enrols the table's new labels in `objects`, and gives them a size if the table tells it.
  void add_photos(const ViewsTable& table, std::vector<KnownObject>& objects,
                  const Progress& progress);

  Corpus pictures;
  std::vector<ViewTruth> truths;
  std::vector<TestView> held_back;
};

}  // namespace tangible
