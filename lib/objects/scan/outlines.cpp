#include "objects/scan/outlines.hpp"

#include "objects/scan/windows.hpp"

namespace tangible {
namespace {

constexpr int window = 5;
constexpr float deepest_shadow = 0.3F;
constexpr int worst_doubt = 22;

/// How common each colour is on the object.
class Palette {
 public:
  void add(const cv::Mat3b& rgb, const cv::Mat1b& mask) {
    for (int y = 0; y < rgb.rows; ++y) {
      for (int x = 0; x < rgb.cols; ++x) {
        if (mask(y, x) == 0) continue;
        ++counts_[bin_of(rgb(y, x))];
        ++total_;
      }
    }
  }

  /// Lets each colour count for those next to it too.
  void spread() {
    for (const int stride : {1, side, side * side}) {
      const std::vector<int> before = counts_;
      for (int bin = stride; bin + stride < std::ssize(before); ++bin)
        counts_[bin] += before[bin - stride] + before[bin + stride];
    }
  }

  /// The share of the object that has each pixel's colour.
  [[nodiscard]] cv::Mat1f shares(const cv::Mat3b& rgb) const {
    cv::Mat1f shares(rgb.size());
    std::transform(rgb.begin(), rgb.end(), shares.begin(),
                   [&](const cv::Vec3b& colour) { return counts_[bin_of(colour)] / (total_ + 1); });
    return shares;
  }

 private:
  static constexpr int levels_per_bin = 8;
  static constexpr int side = 256 / levels_per_bin + 2;

  static int bin_of(const cv::Vec3b& colour) {
    int bin = 0;
    for (const int level : colour.val) bin = bin * side + level / levels_per_bin + 1;
    return bin;
  }

  std::vector<int> counts_ = std::vector<int>(side * side * side);
  float total_ = 0;
};

/// Where the colour could be the backdrop's, a pixel out of place or in shadow.
cv::Mat1b matching(const Portrait& portrait, const Backdrop::Expected& expected) {
  const cv::Mat3b darkest = shrunk(expected.rgb, 3);
  const cv::Mat3b lightest = grown(expected.rgb, 3);
  cv::Mat1b mask(portrait.rgb.size());
  for (int y = 0; y < mask.rows; ++y) {
    for (int x = 0; x < mask.cols; ++x) {
      const cv::Vec3f seen = portrait.rgb(y, x);
      const cv::Vec3f wanted = cv::Vec3f(expected.rgb(y, x)) + cv::Vec3f::all(1);
      const cv::Vec3f tint = seen - wanted * (seen.dot(wanted) / wanted.dot(wanted));
      const float slack = 12 + 2.0F * expected.doubt(y, x);
      const float shadow = expected.on_sheet(y, x) != 0 ? deepest_shadow : 0.7F;
      const bool matches = std::sqrt(tint.dot(tint)) < slack + 0.05F * seen[1] &&
                           seen[1] > shadow * darkest(y, x)[1] - slack &&
                           seen[1] < 1.2F * lightest(y, x)[1] + slack;
      mask(y, x) = matches ? 255 : 0;
    }
  }
  return mask;
}

/// Not where the backdrop is grey, as the sheet's margin and many objects are.
cv::Mat1b matching_closely(const Portrait& portrait, const Backdrop::Expected& expected) {
  cv::Mat difference;
  cv::absdiff(portrait.rgb, expected.rgb, difference);
  cv::transform(difference, difference, cv::Matx13f(1, 1, 1));
  cv::Mat1b coloured(expected.rgb.size());
  std::transform(expected.rgb.begin(), expected.rgb.end(), coloured.begin(),
                 [](const cv::Vec3b& rgb) {
                   return std::ranges::max(rgb.val) - std::ranges::min(rgb.val) > 25 ? 255 : 0;
                 });
  return coloured & (window_mean(difference, 3) < 12 + 4 * cv::Mat1f(expected.doubt));
}

cv::Mat1b without_specks(const cv::Mat1b& mask) {
  constexpr int least_area = 200;
  cv::Mat1i labels;
  cv::Mat1i statistics;
  cv::Mat centres;
  cv::connectedComponentsWithStats(mask, labels, statistics, centres);
  cv::Mat1b kept(mask.size());
  std::transform(labels.begin(), labels.end(), kept.begin(), [&](int label) {
    return label > 0 && statistics(label, cv::CC_STAT_AREA) >= least_area ? 255 : 0;
  });
  return kept;
}

/// Where the backdrop's pattern plainly shows, and where it is plainly missing.
std::pair<cv::Mat1b, cv::Mat1b> compare_patterns(const Portrait& portrait, const cv::Mat3b& rgb) {
  cv::Mat1f grey;
  cv::cvtColor(cv::Mat3f(rgb), grey, cv::COLOR_RGB2GRAY);
  const Windows wanted(grey, window);
  cv::copyMakeBorder(portrait.brightness(), grey, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::Mat1b shown = cv::Mat1b::zeros(rgb.size());
  cv::Mat1b missing = wanted.variance > 50 * 50;
  // Paper is never quite flat, so the pattern may be a pixel off.
  for (const cv::Point shift : {cv::Point(1, 1), {0, 1}, {2, 1}, {1, 0}, {1, 2}}) {
    const Windows seen(grey(cv::Rect(shift, rgb.size())), window);
    const cv::Mat1f shared = seen.covariance(wanted);
    shown |= (shared > deepest_shadow * wanted.variance) & (shared < 2 * wanted.variance) &
             (shared.mul(shared) > 0.85 * seen.variance.mul(wanted.variance));
    missing &= shared < 0.1 * wanted.variance;
  }
  return {shown & (wanted.variance > 5 * 5), missing};
}

/// The pixels of the windows around `middles`, in which the backdrop's pattern shows. A window
/// still matches when its rim lies on a part that has the backdrop's colour, so the rim counts only
/// in colours that are rare on the object. Otherwise the views would bite into tips and edges.
cv::Mat1b covered_by(const cv::Mat1b& middles, const cv::Mat1f& shares) {
  constexpr float rare_share = 0.01F;
  return grown(middles, window - 2) | (grown(middles, window) & (shares < rare_share));
}

/// To the edge of the backdrop's mask, in pixels, and positive within it.
cv::Mat1f signed_distances(const cv::Mat1b& backdrop) {
  cv::Mat1f within;
  cv::Mat1f without;
  cv::distanceTransform(backdrop, within, cv::DIST_L2, 3);
  cv::distanceTransform(~backdrop, without, cv::DIST_L2, 3);
  cv::Mat1f distances = cv::min(within, 100) - cv::min(without, 100) + 0.5;
  cv::subtract(distances, 1, distances, backdrop);
  return distances;
}

std::vector<Eigen::Affine3f> projections_of(std::span<const Portrait> portraits) {
  std::vector<Eigen::Affine3f> projections(portraits.size());
  std::ranges::transform(portraits, projections.begin(), &Portrait::projection);
  return projections;
}

}  // namespace

void separate(std::span<Portrait> portraits, const Backdrop& backdrop) {
  std::vector<cv::Mat1b> matches(portraits.size());
  std::vector<cv::Mat1b> patterned(portraits.size());
  std::vector<cv::Mat1b> on_sheet(portraits.size());
  std::vector<cv::Mat1b> just_like_table(portraits.size());
  parallel_for(portraits.size(), [&](int index) {
    Portrait& portrait = portraits[index];
    const Backdrop::Expected expected = backdrop.behind(portrait);
    const cv::Mat1b known = portrait.in_frame & shrunk(expected.doubt <= worst_doubt, 3);
    const auto [shown, missing] = compare_patterns(portrait, expected.rgb);
    matches[index] = matching(portrait, expected) & known & ~missing;
    patterned[index] = without_specks(shown & shrunk(matches[index], window));
    portrait.object = known & ~matches[index];
    on_sheet[index] = expected.on_sheet;
    just_like_table[index] = matching_closely(portrait, expected) & ~expected.on_sheet;
  });
  Palette palette;
  for (std::size_t index = 0; index < portraits.size(); ++index)
    palette.add(portraits[index].rgb, shrunk(portraits[index].object, 3) & on_sheet[index]);
  palette.spread();
  parallel_for(portraits.size(), [&](int index) {
    Portrait& portrait = portraits[index];
    const cv::Mat1f shares = palette.shares(portrait.rgb);
    // The table has no print to fall back on, but an object seldom has just the table's shade.
    const cv::Mat1b foreign = (shares < 4e-4) | ((shares < 0.04) & just_like_table[index]);
    portrait.backdrop =
        covered_by(patterned[index], shares) | without_specks(matches[index] & foreign);
  });
}

Volume carve(std::span<const Portrait> portraits, const Bounds& bounds, float step) {
  constexpr float least_support = 0.2F;
  std::vector<cv::Mat1f> distances(portraits.size());
  const std::vector<Eigen::Affine3f> projections = projections_of(portraits);
  parallel_for(portraits.size(), [&](int index) {
    distances[index] = signed_distances(portraits[index].backdrop) / portraits[index].view.focal;
  });
  // So many views must see through a place, as any one may be wrong.
  const int quorum = portraits.size() < 40 ? 2 : 3;
  Volume hull(bounds, step);
  hull.update([&](const Vector3& place, float) {
    std::array<float, 3> furthest{-2 * step, -2 * step, -2 * step};
    float support = 0;
    for (std::size_t index = 0; index < portraits.size() && furthest[quorum - 1] < step; ++index) {
      const Vector3 projected = projections[index] * place;
      const auto pixel = pixel_at(projected, distances[index].size());
      if (!pixel) continue;
      support += portraits[index].object(*pixel) != 0 ? 1 : 0;
      float distance = sample_at<float>(distances[index], projected) * projected.z();
      for (float& kept : furthest) {
        if (distance > kept) std::swap(distance, kept);
      }
    }
    return support < least_support * portraits.size() ? step : std::min(step, furthest[quorum - 1]);
  });
  hull.keep_standing_piece();
  return hull;
}

void trim_skirt(std::span<const Portrait> portraits, Volume& solid) {
  constexpr float highest_skirt = 0.007F;
  constexpr float share_in_the_open = 0.15F;
  constexpr float share_under_overhang = 0.05F;
  const std::vector<Eigen::Affine3f> projections = projections_of(portraits);
  const auto sheet_like = [&](const Vector3& place) {
    float count = 0;
    for (std::size_t index = 0; index < portraits.size(); ++index) {
      const Portrait& portrait = portraits[index];
      const auto pixel = pixel_at(projections[index] * place, portrait.rgb.size());
      if (pixel && portrait.in_frame(*pixel) != 0 && portrait.object(*pixel) == 0) ++count;
    }
    return count / portraits.size();
  };
  const Volume before = solid;
  solid.update([&](const Vector3& place, float value) {
    if (place.z() >= highest_skirt || value >= before.step()) return value;
    const Vector3 above(place.x(), place.y(), highest_skirt);
    const float share = sheet_like(place);
    if (share > share_under_overhang && sheet_like(above) < share / 3) return before.step() / 2;
    return share > share_in_the_open ? std::max(value, before.at(above)) : value;
  });
}

}  // namespace tangible
