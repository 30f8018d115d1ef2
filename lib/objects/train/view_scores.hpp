#pragma once

#include <vector>

#include "objects/recognise/recogniser.hpp"
#include "objects/train/object_corpus.hpp"

namespace tangible {

/// How well a model does on views. The angles are over the views that it recognised.
class ViewScores {
 public:
  /// Returns what it saw, if that was the right object.
  std::optional<Recognition> add(Recogniser& recogniser, const TestView& view);
  /// `rotation` is that of the object that was seen, if it was the right one.
  void add(const KnownObject& object, const TestView& view, const std::optional<Matrix3>& rotation);
  void add_distance(float metres) { metres_.push_back(metres); }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] double recognition() const { return static_cast<double>(degrees_.size()) / count_; }
  /// NaN if none was recognised.
  [[nodiscard]] double mean_degrees() const;
  [[nodiscard]] double median_degrees() const;
  /// NaN too unless the classifier was scored on whole frames.
  [[nodiscard]] double mean_centimetres() const;

 private:
  int count_ = 0;
  std::vector<float> degrees_;
  std::vector<float> metres_;
};

/// By the classifier for the objects that it knows, and by their meshes for the others.
/// Throws FileError, also for a label that the model does not have.
ViewScores score_table(const std::shared_ptr<const ObjectModel>& model,
                       const std::filesystem::path& path);

}  // namespace tangible
