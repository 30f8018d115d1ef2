#pragma once

#include <span>
#include <vector>

#include "objects/change/change_segmenter.hpp"
#include "objects/objects.hpp"
#include "objects/search/budget.hpp"

namespace tangible {

/// Cuts a pyramid of the frame into tiles, and says which of them to search in each frame: those
/// where an unknown object is likeliest for the work, as far as the budget goes.
class SearchPlan {
 public:
  enum class Scope {
    changes,  ///< only where something has moved
    spread,   ///< everywhere, over several frames
    whole,    ///< everywhere, in each frame
  };

  struct Layout {
    cv::Size frame;
    cv::Size analysis;
    float pixel_aspect;
    float min_size;
  };

  struct Tile {
    int level;
    cv::Rect cells;
    Box box;     ///< in analysis coordinates
    float span;  ///< of the objects that it finds, in the same
    float work;
    bool searched = false;
    int repeats = 0;     ///< searches since anything changed in it
    float priority = 0;  ///< grows with the chance that it holds something new
  };

  SearchPlan(const Layout& layout, double time);

  [[nodiscard]] bool suits(const Layout& layout) const;
  /// Their sizes in pixels.
  [[nodiscard]] std::span<const cv::Size2f> levels() const { return levels_; }
  /// `change` and `last` may be null.
  std::span<Tile* const> choose(double time, const Change* change, const ObjectFeedback* last,
                                Scope scope);

 private:
  void add_tiles(cv::Size2f level);
  void add_priority(float seconds, const Change* change, const ObjectFeedback& last, Scope scope);

  Layout layout_;
  std::vector<cv::Size2f> levels_;
  std::vector<Tile> tiles_;
  std::vector<Tile*> chosen_;
  Budget budget_;
  double time_;
  std::size_t losses_ = 0;
  cv::Mat1b unexplained_;
};

}  // namespace tangible
