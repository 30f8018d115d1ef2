#pragma once

#include <memory>

#include "objects/search/search_input.hpp"

namespace tangible {

class ClassifierSearch;
class ViewSearch;

/// Offers the objects that the tracker may not know yet: those with a mesh by their enrolled views,
/// and the others by the model's classifier.
class ObjectFinder {
 public:
  explicit ObjectFinder(std::shared_ptr<const ObjectModel> model);
  ~ObjectFinder();

  ObjectCandidates find(SearchInput input, const SearchSettings& settings);
  void reset();

 private:
  void recognise(const SearchInput& input, const SearchSettings& settings, ObjectCandidates& found);

  std::shared_ptr<const ObjectModel> model_;
  std::unique_ptr<ViewSearch> by_views_;
  std::unique_ptr<ClassifierSearch> by_classifier_;
  /// What the views showed lately, and when. One frame's search covers only a part of it.
  std::vector<std::pair<ObjectCandidates::Candidate, double>> recognised_;
};

}  // namespace tangible
