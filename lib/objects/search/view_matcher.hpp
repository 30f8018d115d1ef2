#pragma once

#include <vector>

#include "objects/search/descriptor_map.hpp"
#include "objects/search/view_index.hpp"

namespace tangible {

/// An enrolled view, laid on a DescriptorMap.
struct ViewMatch {
  int view;
  int roll;
  Point middle;     ///< in the map's pixels
  float score = 0;  ///< the mean evidence of its cells, in nats
};

/// Finds the views that a part of a map is like. Each telling cell of the map calls up the enrolled
/// cells that are most like it, and each of those says where its whole view would lie.
class ViewMatcher {
 public:
  /// The index must outlive this.
  explicit ViewMatcher(const ViewIndex& index) : index_(&index) {}

  /// Best first. No two are alike.
  const std::vector<ViewMatch>& match(const DescriptorMap& map, const cv::Rect& cells);

 private:
  struct Probe {
    Point place;
    const Descriptor* descriptor;
    int roll;
  };

  void choose_probes(const DescriptorMap& map, const cv::Rect& cells);
  void call_up(const ViewIndex::List& list, std::span<const Probe> probes);
  [[nodiscard]] float score(const DescriptorMap& map, const ViewMatch& match,
                            std::size_t cells) const;
  void climb(const DescriptorMap& map, ViewMatch& match) const;
  void keep_distinct(std::size_t count);

  const ViewIndex* index_;
  std::vector<int> starts_;
  std::vector<Word> words_;
  std::array<std::vector<Probe>, ObjectNetworks::word_count> probes_;
  std::vector<Descriptor> upright_;
  std::vector<std::int32_t> sums_;
  std::vector<ViewMatch> matches_;
};

}  // namespace tangible
