#include "hands/motion/optical_flow.hpp"

#include "geometry/median.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hands/motion/optical_flow.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

constexpr int patch_side = 8;
constexpr int patch_area = patch_side * patch_side;
constexpr int patch_step = 4;

void widen(const Plane<std::uint8_t>& source, Plane<float>& target) {
  const int width = source.width();
  for (int y = 0; y < source.height(); ++y) {
    const std::uint8_t* in = source[y];
    float* out = target[y];
    for (int x = 0; x < width; x += float_lanes) store(load(in + x), out + x);
  }
}

/// A patch of the previous frame, looking for itself in the current one.
class PatchSearch {
 public:
  struct Match {
    Point shift;
    float cost;
    Point slope;
  };

  HWY_INLINE PatchSearch(const Plane<float>& previous, const Plane<float>& current,
                         cv::Point corner)
      : patch_(previous[corner.y] + corner.x), current_(&current), corner_(corner) {
    const std::ptrdiff_t stride = previous.stride();
    std::array<Floats, 5> sums{splat(0), splat(0), splat(0), splat(0), splat(0)};
    for (int y = 0; y < patch_side; ++y) {
      for (int x = 0; x < patch_side; x += float_lanes) {
        const float* pixel = patch_ + y * stride + x;
        const Floats dx = (load(pixel + 1) - load(pixel - 1)) * splat(0.5F);
        const Floats dy = (load(pixel + stride) - load(pixel - stride)) * splat(0.5F);
        store(dx, &along_x_[y * patch_side + x]);
        store(dy, &along_y_[y * patch_side + x]);
        sums = {sums[0] + dx, sums[1] + dy, hn::MulAdd(dx, dx, sums[2]),
                hn::MulAdd(dx, dy, sums[3]), hn::MulAdd(dy, dy, sums[4])};
      }
    }
    mean_gradient_ = Point(sum_of(sums[0]), sum_of(sums[1])) * (1.0F / patch_area);
    texture_ = {sum_of(sums[2]) / patch_area - mean_gradient_.x * mean_gradient_.x,
                sum_of(sums[3]) / patch_area - mean_gradient_.x * mean_gradient_.y,
                sum_of(sums[4]) / patch_area - mean_gradient_.y * mean_gradient_.y};
  }

  [[nodiscard]] const cv::Vec3f& texture() const { return texture_; }

  [[nodiscard]] HWY_INLINE Match at(Point shift) const {
    // Measured from the margin's corner, so that truncation rounds down.
    constexpr int margin = Plane<float>::margin;
    const Point origin(corner_.x + margin, corner_.y + margin);
    const Point place(std::clamp(origin.x + shift.x, 0.0F, current_->width() + margin - 1.0F),
                      std::clamp(origin.y + shift.y, 0.0F, current_->height() + margin - 1.0F));
    const cv::Point whole(static_cast<int>(place.x), static_cast<int>(place.y));
    const Floats right = splat(place.x - whole.x);
    const Floats down = splat(place.y - whole.y);
    const std::ptrdiff_t stride = current_->stride();
    const float* target = (*current_)[whole.y - margin] + whole.x - margin;
    const auto between = [&](const float* pixel) HWY_ATTR {
      return hn::MulAdd(load(pixel + 1) - load(pixel), right, load(pixel));
    };
    std::array<Floats, 4> sums{splat(0), splat(0), splat(0), splat(0)};
    for (int x = 0; x < patch_side; x += float_lanes) {
      Floats upper = between(target + x);
      for (int y = 0; y < patch_side; ++y) {
        const Floats lower = between(target + (y + 1) * stride + x);
        const Floats error = hn::MulAdd(lower - upper, down, upper) - load(patch_ + y * stride + x);
        sums = {sums[0] + error, hn::MulAdd(error, error, sums[1]),
                hn::MulAdd(error, load(&along_x_[y * patch_side + x]), sums[2]),
                hn::MulAdd(error, load(&along_y_[y * patch_side + x]), sums[3])};
        upper = lower;
      }
    }
    const float mean = sum_of(sums[0]) / patch_area;
    return {place - origin, sum_of(sums[1]) / patch_area - mean * mean,
            Point(sum_of(sums[2]), sum_of(sums[3])) * (1.0F / patch_area) - mean_gradient_ * mean};
  }

  /// Gauss-Newton steps. The damping keeps a blank patch where its neighbours put it.
  [[nodiscard]] HWY_INLINE Point refine(Match match) const {
    constexpr float damping = 1.5F;
    constexpr float small_step = 0.3F;
    const float xx = texture_[0] + damping;
    const float xy = texture_[1];
    const float yy = texture_[2] + damping;
    const float inverse = 1 / (xx * yy - xy * xy);
    for (int round = 0; round < 4; ++round) {
      const Point step =
          Point(yy * match.slope.x - xy * match.slope.y, xx * match.slope.y - xy * match.slope.x) *
          inverse;
      if (step.dot(step) < small_step * small_step) return match.shift - step;
      const Match next = at(match.shift - step);
      if (next.cost >= match.cost) break;
      match = next;
    }
    return match.shift;
  }

 private:
  const float* patch_;
  const Plane<float>* current_;
  cv::Point corner_;
  std::array<float, patch_area> along_x_;
  std::array<float, patch_area> along_y_;
  Point mean_gradient_;
  cv::Vec3f texture_;
};

void search_level(const Plane<float>& previous, const Plane<float>& current,
                  const cv::Mat_<Point>& coarser, cv::Mat_<Point>& shift, cv::Mat3f& texture) {
  constexpr float same_guess = 0.6F;
  constexpr float noise_cost = 1;
  constexpr int overhang = (patch_side - patch_step) / 2;
  for (int y = 0; y < shift.rows; ++y) {
    for (int x = 0; x < shift.cols; ++x) {
      const PatchSearch search(previous, current,
                               {x * patch_step - overhang, y * patch_step - overhang});
      PatchSearch::Match best = search.at(coarser.empty() ? Point() : coarser(y / 2, x / 2) * 2);
      for (const Point guess :
           {shift(y, x), shift(y, std::max(x - 1, 0)), shift(std::max(y - 1, 0), x)}) {
        const Point change = guess - best.shift;
        if (best.cost < noise_cost || change.dot(change) < same_guess * same_guess) continue;
        const PatchSearch::Match other = search.at(guess);
        if (other.cost + noise_cost < best.cost) best = other;
      }
      shift(y, x) = search.refine(best);
      texture(y, x) = search.texture();
    }
  }
}

PointFlow::Match search_point(const Plane<float>& previous, const Plane<float>& current,
                              Point place, Point guess) {
  constexpr float noise = 4;
  const PatchSearch search(previous, current,
                           cv::Point(place) - cv::Point(patch_side, patch_side) / 2);
  const Point shift = search.refine(search.at(search.refine(search.at(guess))));
  const float contrast = search.texture()[0] + search.texture()[2];
  const float cost = search.at(shift).cost;
  return {shift, contrast / (contrast + noise + cost), cost / (cost + contrast + noise)};
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(widen);
HWY_EXPORT(search_level);
HWY_EXPORT(search_point);

namespace {

void widen_with_margin(const Plane<std::uint8_t>& luma, Plane<float>& target) {
  target.resize(luma.size());
  HWY_DYNAMIC_DISPATCH(widen)(luma, target);
  target.extend_edges(Plane<float>::margin);
}

}  // namespace

Point FlowField::shift_of(const Box& box) const {
  const cv::Rect cells =
      cells_under(box_around(centre(box), box.size() * 0.5F), cell_side, shift.size());
  if (cells.empty()) return shift(cell_at(centre(box)));
  const cv::Mat_<Point> middle = shift(cells);
  return median_point(std::vector<Point>(middle.begin(), middle.end()));
}

void OpticalFlow::estimate(const WorkingImage& image, FlowField& flow) {
  const bool continues = levels_[0].current.size() == image.levels[1].size();
  cv::Mat_<Point> coarser;
  for (int index = static_cast<int>(levels_.size()) - 1; index >= 0; --index) {
    Level& level = levels_[index];
    const Plane<std::uint8_t>& luma = image.levels[index + 1].luma;
    std::swap(level.previous, level.current);
    if (!continues) {
      level = {};
      const cv::Size cells(cv::divUp(luma.width(), 4), cv::divUp(luma.height(), 4));
      level.shift = cv::Mat_<Point>::zeros(cells);
      level.texture = cv::Mat3f::zeros(cells);
    }
    widen_with_margin(luma, level.current);
    if (continues) HWY_DYNAMIC_DISPATCH(search_level)
    (level.previous, level.current, coarser, level.shift, level.texture);
    coarser = level.shift;
  }
  levels_[0].shift.convertTo(flow.shift, -1, 2);
  levels_[0].texture.convertTo(flow.texture, -1, 0.25);
}

void PointFlow::advance(const WorkingImage& image) {
  std::swap(previous_, current_);
  for (int level = 0; level < level_count; ++level)
    widen_with_margin(image.levels[level].luma, current_[level]);
}

PointFlow::Match PointFlow::follow(Point place, Point guess, float reach) const {
  Match match{guess, 0, 0};
  if (previous_[0].size() != current_[0].size() || !bounds_of(current_[0].size()).contains(place))
    return match;
  const int finest = std::clamp(cvRound(std::log2(reach / 8)), 0, level_count - 2);
  for (const int level : {finest + 1, finest}) {
    const auto scale = static_cast<float>(1 << level);
    match = HWY_DYNAMIC_DISPATCH(search_point)(previous_[level], current_[level], place / scale,
                                               match.shift / scale);
    match.shift *= scale;
  }
  return match;
}

}  // namespace tangible
#endif
