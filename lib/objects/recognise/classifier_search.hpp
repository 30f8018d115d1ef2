#pragma once

#include <vector>

#include "detect/places.hpp"
#include "detect/scanner.hpp"
#include "objects/recognise/recogniser.hpp"
#include "objects/search/search_input.hpp"

namespace tangible {

/// Offers the objects that the model's classifier sees. Proposals come from the moving regions,
/// and from a cascade that also finds what lies still or in a hand.
class ClassifierSearch {
 public:
  explicit ClassifierSearch(std::shared_ptr<const ObjectModel> model);

  ObjectCandidates find(const SearchInput& input, const SearchSettings& settings);
  void reset() { schedule_ = {}; }

 private:
  enum class Search { none, changes, sweep, full };

  struct Schedule {
    int full_searches = 0;
    unsigned turn = 0;
    double searched_at = 0;
    double swept_at = 0;
    double eager_until = 0;
    std::size_t known = 0;
    double steady_since = 0;
    Places dismissed;
  };

  /// Both the proposal and the box that is seen are in analysis coordinates.
  Recognition look_at(const Box& proposal, const SearchInput& input,
                      const SearchSettings& settings);
  Search choose_search(const SearchInput& input);
  [[nodiscard]] bool has_unexplained_change(const SearchInput& input);
  std::vector<Box> propose(const SearchInput& input, Search search, const SearchSettings& settings);

  Recogniser recogniser_;
  acf::Cascade lenient_;  ///< for the few searches that must miss nothing
  acf::Scanner scanner_;
  Schedule schedule_;
  cv::Mat1b unexplained_;
};

}  // namespace tangible
