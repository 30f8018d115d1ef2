#pragma once

#include "objects/search/search_input.hpp"
#include "objects/search/search_plan.hpp"
#include "objects/search/view_matcher.hpp"

namespace tangible {

/// Looks for the objects that have meshes, at every size, a few tiles in each frame.
class ViewSearch {
 public:
  /// The objects must outlive this.
  explicit ViewSearch(std::span<const KnownObject> objects) : index_(objects) {}
  ViewSearch(const ViewSearch&) = delete;
  ViewSearch& operator=(const ViewSearch&) = delete;

  /// Best first. `min_size` is a share of the frame's shorter side.
  std::vector<Hypothesis> search(const SearchInput& input, float min_size, SearchPlan::Scope scope);
  void reset() { plan_.reset(); }
  /// From the camera, in place of the frames' own.
  void set_pixel_aspect(float aspect) { pixel_aspect_ = aspect; }

 private:
  void add_hypotheses(const SearchPlan::Tile& tile, cv::Size analysis,
                      std::vector<Hypothesis>& found);

  ViewIndex index_;
  ViewMatcher matcher_{index_};
  PictureDescriber describer_;
  std::optional<SearchPlan> plan_;
  std::vector<DescriptorMap> maps_;  ///< of the plan's levels
  float pixel_aspect_ = 0;
  PointSamples samples_;
};

}  // namespace tangible
