#pragma once

#include <vector>

#include "objects/recognise/recogniser.hpp"
#include "objects/train/object_corpus.hpp"

namespace tangible {

/// How well the network alone does on views. The angles are over the views that it recognised.
class ViewScores {
 public:
  void add(Recogniser& recogniser, const TestView& view);

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] double recognition() const { return static_cast<double>(degrees_.size()) / count_; }
  /// NaN if none was recognised.
  [[nodiscard]] double mean_degrees() const;
  [[nodiscard]] double median_degrees() const;

 private:
  int count_ = 0;
  std::vector<float> degrees_;
};

/// Throws FileError, also for a label that the model does not have.
ViewScores score_table(const std::shared_ptr<const ObjectModel>& model,
                       const std::filesystem::path& path);

}  // namespace tangible
