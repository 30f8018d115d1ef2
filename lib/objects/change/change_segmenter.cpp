#include "objects/change/change_segmenter.hpp"

#include <opencv2/imgproc.hpp>

#include "geometry/median.hpp"
#include "image/masks.hpp"
#include "objects/change/otsu.hpp"

namespace tangible {
namespace {

constexpr int min_area = 12;
constexpr std::size_t max_regions = 32;
constexpr float least_relighting = 0.03F;
/// If this much of the picture differs, the light or the camera has changed, and not the things.
constexpr double whole_scene = 0.6;
/// The background creeps by one grey level this often.
constexpr float settling_seconds = 0.1F;
constexpr float darkest_shadow = 0.62F;

float median_ratio(const cv::Mat1b& now, const cv::Mat1b& before) {
  std::vector<float> ratios;
  ratios.reserve(now.total() / 64);
  for (int y = 3; y < now.rows; y += 8) {
    for (int x = 3; x < now.cols; x += 8) {
      if (before(y, x) > 15 && before(y, x) < 245)
        ratios.push_back(static_cast<float>(now(y, x)) / before(y, x));
    }
  }
  return ratios.empty() ? 1 : median(ratios);
}

int contrast_at(const cv::Mat1b& image, cv::Point pixel) {
  const int x = std::clamp(pixel.x, 1, image.cols - 2);
  const int y = std::clamp(pixel.y, 1, image.rows - 2);
  return std::abs(image(y, x + 1) - image(y, x - 1)) + std::abs(image(y + 1, x) - image(y - 1, x));
}

}  // namespace

float Change::share_of(const Box& box) const {
  const cv::Rect cells = cells_under(box, pixel_side, mask.size());
  return cells.empty() ? 0 : static_cast<float>(cv::countNonZero(mask(cells))) / cells.area();
}

std::shared_ptr<const Change> ChangeSegmenter::segment(const FrameView& frame, cv::Size analysis,
                                                       float seconds, const Settings& settings) {
  time_ += seconds;
  reader_.read_grey(frame, analysis / static_cast<int>(Change::pixel_side), read_);
  read_.mat().copyTo(grey_);
  if (background_.size() != grey_.size()) {
    grey_.copyTo(background_);
    grey_.copyTo(earlier_);
    moved_at_ = cv::Mat1d(grey_.size(), -INFINITY);
  }
  const std::shared_ptr<Change> change = results_.take();
  change->mask.create(grey_.size());
  change->mask = 0;
  change->regions.clear();
  change->moving = false;
  change->relit = follow_light();

  find_foreground(find_seeds(settings.noise_floor) * 3 / 2);
  const int differing = cv::countNonZero(foreground_);
  if (differing > whole_scene * static_cast<double>(grey_.total())) {
    grey_.copyTo(background_);
    change->relit = true;
  } else if (differing >= min_area) {
    close_gaps(foreground_, scratch_);
    std::vector<Outline> outlines;
    cv::findContours(foreground_, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
    for (const Outline& outline : outlines) judge(outline, settings, *change);
  }

  if (time_ - settled_at_ >= settling_seconds) {
    settled_at_ = time_;
    settle(change->mask);
  }
  return change;
}

void ChangeSegmenter::settle(const cv::Mat1b& held) {
  const std::uint8_t* now = grey_[0];
  const std::uint8_t* is_held = held[0];
  std::uint8_t* level = background_[0];
  for (std::size_t index = 0, count = grey_.total(); index < count; ++index) {
    const int towards = (now[index] > level[index] ? 1 : 0) - (now[index] < level[index] ? 1 : 0);
    level[index] = static_cast<std::uint8_t>(level[index] +
                                             (towards & ~static_cast<std::int8_t>(is_held[index])));
  }
}

bool ChangeSegmenter::follow_light() {
  const float gain = median_ratio(grey_, background_);
  if (std::abs(gain - 1) < least_relighting) return false;
  background_.convertTo(background_, -1, gain);
  earlier_.convertTo(earlier_, -1, median_ratio(grey_, earlier_));
  return true;
}

/// Returns the level below which a difference is noise.
int ChangeSegmenter::find_seeds(int noise_floor) {
  cv::absdiff(grey_, earlier_, difference_);
  Histogram histogram{};
  int count = 0;
  for (int y = 0; y < difference_.rows; y += 2) {
    for (int x = 0; x < difference_.cols; x += 2, ++count) ++histogram[difference_(y, x)];
  }
  int usual = 0;
  for (int below = histogram[0]; 2 * below < count;) below += histogram[++usual];
  // The threshold would split pure noise too.
  const int floor = std::max(noise_floor, 4 * usual);
  mark_above(difference_, std::max(floor, best_threshold(histogram)), seeds_);
  mark_above(difference_, floor, scratch_);
  grey_.copyTo(earlier_, scratch_);
  return floor;
}

void ChangeSegmenter::find_foreground(int floor) {
  cv::absdiff(grey_, background_, scratch_);
  mark_above(scratch_, floor, foreground_);
  // A shadow darkens a pixel and its neighbours by about the same share.
  constexpr float roughest_shadow = 0.05F;
  const int width = grey_.cols;
  for (int y = 1; y < grey_.rows - 1; ++y) {
    std::uint8_t* row = foreground_[y];
    if (std::memchr(row, 255, width) == nullptr) continue;
    const auto kept_light = [now = grey_[y], before = background_[y]](int at) {
      return (now[at] + 1.0F) / (before[at] + 1.0F);
    };
    for (int x = 1; x < width - 1; ++x) {
      if (row[x] == 0) continue;
      const float light = kept_light(x);
      if (light < darkest_shadow || light > 1) continue;
      const float roughness = std::abs(kept_light(x - 1) + kept_light(x + 1) - 2 * light) +
                              std::abs(kept_light(x - width) + kept_light(x + width) - 2 * light);
      row[x] = roughness < roughest_shadow ? 0 : 255;
    }
  }
}

void ChangeSegmenter::judge(const Outline& outline, const Settings& settings, Change& change) {
  const cv::Rect area = cv::boundingRect(outline);
  if (area.area() < min_area) return;
  cv::Mat1b inside = scratch_(area);
  inside = 0;
  cv::fillPoly(inside, std::vector{outline}, 255, cv::LINE_8, 0, -area.tl());
  if (cv::countNonZero(inside) < min_area) return;

  const bool moves = cv::norm(seeds_(area), cv::NORM_INF, inside) > 0;
  double moved_at = time_;
  if (moves) {
    moved_at_(area).setTo(time_, inside);
  } else {
    cv::minMaxLoc(moved_at_(area), nullptr, &moved_at, nullptr, nullptr, inside);
  }
  if (time_ - moved_at > settings.hold || is_ghost(outline)) return absorb(area, inside);

  leave_out_uncovered(area, inside);
  change.mask(area) |= inside;
  change.moving = change.moving || moves;
  if (change.regions.size() == max_regions || cv::countNonZero(inside) < min_area) return;
  if (const int corners = count_corners(area, inside);
      corners >= settings.min_corners && corners <= settings.max_corners) {
    change.regions.push_back(
        square_of(scaled(cv::boundingRect(inside) + area.tl(), Change::pixel_side)));
  }
}

/// Where a thing has been taken away, its outline shows in the background and not in the frame.
bool ChangeSegmenter::is_ghost(const Outline& outline) const {
  int now = 0;
  int before = 0;
  for (const cv::Point pixel : outline) {
    now += contrast_at(grey_, pixel);
    before += contrast_at(background_, pixel);
  }
  return 2 * now < before;
}

/// A mover's ghost joins on to it, so it is also sought pixel by pixel: where the frame has come
/// to look like the surroundings, and the background does not.
void ChangeSegmenter::leave_out_uncovered(const cv::Rect& area, cv::Mat1b& inside) const {
  constexpr int like_surroundings = 22;
  constexpr int margin = 8;
  const cv::Mat1b now = grey_(area);
  const cv::Mat1b seeds = seeds_(area);
  const cv::Mat1b before = background_(area);
  std::vector<float> levels;
  const cv::Rect rim =
      cv::Rect(area.tl() - cv::Point(margin, margin), area.br() + cv::Point(margin, margin)) &
      cv::Rect({}, grey_.size());
  for (const int y : {rim.y, rim.br().y - 1}) {
    for (int x = rim.x; x < rim.br().x; x += 2) levels.push_back(background_(y, x));
  }
  for (const int x : {rim.x, rim.br().x - 1}) {
    for (int y = rim.y; y < rim.br().y; y += 2) levels.push_back(background_(y, x));
  }
  const int around = cvRound(median(levels));
  // Only on something as plain as a table do the surroundings tell what an empty place looks like.
  const auto plain = std::ranges::count_if(
      levels, [&](float level) { return std::abs(level - around) < like_surroundings; });
  if (plain < 0.75 * std::ssize(levels)) return;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      if (inside(y, x) == 0 || seeds(y, x) != 0) continue;
      const int apart = std::abs(now(y, x) - around);
      if (apart < like_surroundings &&
          like_surroundings + 2 * apart < std::abs(before(y, x) - around))
        inside(y, x) = 0;
    }
  }
}

/// Harris's measure, over 3x3 pixels at every second one.
int ChangeSegmenter::count_corners(const cv::Rect& area, const cv::Mat1b& inside) const {
  constexpr float least_response = 3e5F;
  const cv::Rect within = area & cv::Rect(2, 2, grey_.cols - 4, grey_.rows - 4);
  cv::Mat1b counted = cv::Mat1b::zeros(area.size() / 4 + cv::Size(1, 1));
  for (int y = within.y; y < within.br().y; y += 2) {
    for (int x = within.x; x < within.br().x; x += 2) {
      const cv::Point local = cv::Point(x, y) - area.tl();
      std::uint8_t& block = counted(local.y / 4, local.x / 4);
      if (inside(local) == 0 || block != 0) continue;
      cv::Vec3i tensor;
      for (int row = y - 1; row <= y + 1; ++row) {
        for (int column = x - 1; column <= x + 1; ++column) {
          const int dx = grey_(row, column + 1) - grey_(row, column - 1);
          const int dy = grey_(row + 1, column) - grey_(row - 1, column);
          tensor += cv::Vec3i(dx * dx, dx * dy, dy * dy);
        }
      }
      const cv::Vec3f sums = tensor;
      const float trace = sums[0] + sums[2];
      block =
          sums[0] * sums[2] - sums[1] * sums[1] - 0.05F * trace * trace > least_response ? 1 : 0;
    }
  }
  return cv::countNonZero(counted);
}

void ChangeSegmenter::absorb(const cv::Rect& area, const cv::Mat1b& where) {
  grey_(area).copyTo(background_(area), where);
}

}  // namespace tangible
