#include "objects/scan/backdrop.hpp"

#include <opencv2/imgproc.hpp>

#include "objects/sheet/sheet.hpp"

namespace tangible {
namespace {

constexpr int table_side = 640;
constexpr float table_texel = 0.0012F;
constexpr std::size_t least_witnesses = 5;
constexpr std::size_t most_witnesses = 36;

/// From the texels of a picture that is centred on the sheet, to x and y on the table.
cv::Matx33f texels_to_table(cv::Size size, float texel) {
  return {texel, 0, -texel * (size.width - 1) / 2, 0, -texel, texel * (size.height - 1) / 2, 0,
          0,     1};
}

std::uint8_t middle_of(std::vector<std::uint8_t>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

/// The median colour, and the median distance from it.
cv::Vec4b consensus(const std::vector<cv::Vec3b>& colours, std::vector<std::uint8_t>& values) {
  if (colours.size() < least_witnesses) return {0, 0, 0, 255};
  values.resize(colours.size());
  cv::Vec3b usual;
  for (int channel = 0; channel < 3; ++channel) {
    std::ranges::transform(colours, values.begin(),
                           [&](const auto& each) { return each[channel]; });
    usual[channel] = middle_of(values);
  }
  std::ranges::transform(colours, values.begin(), [&](const cv::Vec3b& each) {
    return std::max(
        {std::abs(each[0] - usual[0]), std::abs(each[1] - usual[1]), std::abs(each[2] - usual[2])});
  });
  return {usual[0], usual[1], usual[2], middle_of(values)};
}

}  // namespace

Backdrop::Backdrop(std::span<const Portrait> portraits) : table_(table_side, table_side) {
  const std::size_t stride = (portraits.size() + most_witnesses - 1) / most_witnesses;
  std::vector<cv::Matx33f> to_pixels;
  for (const Portrait& portrait : portraits)
    to_pixels.push_back(portrait.table_to_pixels() * texels_to_table(table_.size(), table_texel));
  parallel_for(table_side, [&](int y) {
    std::vector<cv::Vec3b> colours;
    std::vector<std::uint8_t> scratch;
    for (int x = 0; x < table_side; ++x) {
      colours.clear();
      for (std::size_t index = 0; index < portraits.size(); index += stride) {
        const Portrait& portrait = portraits[index];
        const Vector3 projected((to_pixels[index] * cv::Vec3f(x, y, 1)).val);
        const auto pixel = pixel_at(projected, portrait.rgb.size());
        if (pixel && portrait.in_frame(*pixel) != 0)
          colours.emplace_back(sample_at<cv::Vec3f>(portrait.rgb, projected));
      }
      table_(y, x) = consensus(colours, scratch);
    }
  });
}

Backdrop::Expected Backdrop::behind(const Portrait& portrait) const {
  const cv::Size size = portrait.rgb.size();
  cv::Mat4b table;
  cv::warpPerspective(table_, table,
                      portrait.table_to_pixels() * texels_to_table(table_.size(), table_texel),
                      size, cv::INTER_LINEAR, cv::BORDER_CONSTANT, {0, 0, 0, 255});
  Expected expected;
  cv::cvtColor(table, expected.rgb, cv::COLOR_RGBA2RGB);
  cv::extractChannel(table, expected.doubt, 3);

  constexpr int fineness = 3;
  const int trimmed = cvRound(sheet::trimmed / sheet::cell);
  const cv::Mat1b cells = sheet::pattern().colRange(trimmed, sheet::pattern().cols - trimmed);
  const cv::Matx33f to_pixels =
      portrait.table_to_pixels() * texels_to_table(cells.size(), sheet::cell);
  cv::warpPerspective(cv::Mat1b(cells.size(), 255), expected.on_sheet, to_pixels, size,
                      cv::INTER_NEAREST);
  cv::Mat print;
  cv::warpPerspective(cells, print,
                      cv::Matx33f(fineness, 0, 1, 0, fineness, 1, 0, 0, 1) * to_pixels,
                      size * fineness, cv::INTER_NEAREST, cv::BORDER_REPLICATE);
  cv::resize(print, print, size, 0, 0, cv::INTER_AREA);
  cv::GaussianBlur(print, print, {}, 0.7);
  print.convertTo(print, CV_8U, (Portrait::paper - portrait.ink) / 255, portrait.ink);
  cv::cvtColor(print, print, cv::COLOR_GRAY2RGB);
  print.copyTo(expected.rgb, expected.on_sheet);
  expected.doubt.setTo(0, expected.on_sheet);
  return expected;
}

}  // namespace tangible
