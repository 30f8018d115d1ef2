#include "draw/surface.hpp"

#include <opencv2/core.hpp>

#include "image/blend.hpp"

namespace tangible {
namespace {

/// `Wide` holds a sample times 256.
template <class Sample, class Wide>
void mix(Sample* __restrict samples, int step, const std::uint8_t* __restrict weights, int count,
         Wide value) {
  const auto mixed = [value](Wide sample, Wide weight) {
    weight += weight >> 7U;
    return static_cast<Sample>(static_cast<Wide>(sample * (256 - weight) + value * weight + 128) >>
                               8U);
  };
  if (step == 1) {
    for (int x = 0; x < count; ++x) samples[x] = mixed(samples[x], weights[x]);
  } else {
    for (int x = 0; x < count; ++x) samples[x * step] = mixed(samples[x * step], weights[x]);
  }
}

void halve(const std::uint8_t* upper, const std::uint8_t* lower, int count,
           std::uint8_t* __restrict out) {
  for (int x = 0; x < count; ++x)
    out[x] = static_cast<std::uint16_t>(upper[2 * x] + upper[2 * x + 1] + lower[2 * x] +
                                        lower[2 * x + 1]) >>
             2U;
}

}  // namespace

Surface::Surface(const FrameView& frame)
    : frame_(frame),
      bounds_(cv::Point(), frame.visible.size()),
      to_plane_(frame.visible.tl()),
      components_(frame.components.begin(), frame.components.begin() + frame.component_count),
      halved_(frame.visible.width / 2 + 2) {
  // Grey has only a pseudo-inverse.
  cv::invert(frame.to_rgb.get_minor<3, 3>(0, 0), from_rgb_, cv::DECOMP_SVD);
  for (auto& row : coverage_) row.resize(frame.visible.br().x + 1);
}

Surface::Surface(cv::Mat4b& premultiplied_bgra, cv::Point corner)
    : Surface(FrameView::of(premultiplied_bgra)) {
  sheet_ = premultiplied_bgra;
  bounds_ += corner;
  to_plane_ = -corner;
  // To lay a colour over premultiplied pixels, mix their alpha towards opaque as one more
  // component.
  components_.push_back(components_[0]);
  components_.back().offset = 3;
}

void Surface::choose_colour(const cv::Vec4f& rgba) {
  const cv::Matx31f samples = from_rgb_ * (rgba.get_minor<3, 1>(0, 0) * 255 - frame_.to_rgb.col(3));
  const int most = frame_.sample_bytes == 1 ? UINT8_MAX : UINT16_MAX;
  for (int index = 0; index < 3; ++index)
    values_[index] = std::clamp(cvRound(samples(index)), 0, most);
}

template <class Shape>
void Surface::paint(const Shape& shape, const cv::Vec4f& rgba) {
  const cv::Rect area = (shape.bounds() & bounds_) + to_plane_;
  if (area.empty()) return;
  choose_colour(rgba);
  const int opacity = cv::saturate_cast<std::uint8_t>(rgba[3] * 255);
  for (int top = area.y / 2 * 2; top < area.br().y; top += 2) {
    const cv::Range columns =
        (shape.columns(top - to_plane_.y) + to_plane_.x) & cv::Range(area.x, area.br().x);
    if (columns.empty()) continue;
    const cv::Range rows(std::max(top, area.y), std::min(top + 2, area.br().y));
    for (int y = top; y < top + 2; ++y) {
      std::uint8_t* row = coverage_[y - top].data();
      // Subsampled components read whole blocks of 2x2.
      row[columns.start / 2 * 2] = row[columns.end] = 0;
      if (y >= rows.start && y < rows.end) {
        shape.cover(y - to_plane_.y, columns - to_plane_.x, opacity, row + columns.start);
      } else {
        std::fill(row + columns.start, row + columns.end, 0);
      }
    }
    blend(top, rows, columns);
  }
}

template void Surface::paint(const Block&, const cv::Vec4f&);
template void Surface::paint(const Stroke&, const cv::Vec4f&);
template void Surface::paint(const Stencil&, const cv::Vec4f&);

void Surface::blend(int top, cv::Range rows, cv::Range columns) {
  const cv::Range pairs(columns.start / 2, (columns.end + 1) / 2);
  const auto pairs_of = [&](int y) { return &coverage_[y - top][2 * pairs.start]; };
  bool quartered = false;
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const cv::Size block = components_[index].subsampling;
    if (block.height == 2) {
      if (!quartered) halve(pairs_of(top), pairs_of(top + 1), pairs.size(), halved_.data());
      quartered = true;
      blend_row(index, top / 2, pairs, halved_.data());
      continue;
    }
    for (int y = rows.start; y < rows.end; ++y) {
      if (block.width == 2) {
        halve(pairs_of(y), pairs_of(y), pairs.size(), halved_.data());
        blend_row(index, y, pairs, halved_.data());
      } else {
        blend_row(index, y, columns, &coverage_[y - top][columns.start]);
      }
    }
  }
}

void Surface::blend_row(std::size_t component, int y, cv::Range samples,
                        const std::uint8_t* weights) {
  const auto& [plane, stride, offset, step, subsampling] = components_[component];
  auto* row = const_cast<std::uint8_t*>(plane) + y * stride;
  const int first = offset + samples.start * step;
  // Each row of an upright line misses the cache, and the processor does not see that coming.
  const auto ahead =
      reinterpret_cast<std::uintptr_t>(row) + 6 * stride + first * frame_.sample_bytes;
  __builtin_prefetch(reinterpret_cast<void*>(ahead), 1);
  if (frame_.sample_bytes == 1) {
    mix<std::uint8_t, std::uint16_t>(row + first, step, weights, samples.size(),
                                     values_[component]);
  } else {
    mix<std::uint16_t, std::uint32_t>(reinterpret_cast<std::uint16_t*>(row) + first, step, weights,
                                      samples.size(), values_[component]);
  }
}

void Surface::paint_image(const cv::Mat4b& premultiplied_bgra, cv::Point corner) {
  const cv::Rect area = cv::Rect(corner, premultiplied_bgra.size()) & bounds_;
  if (area.empty()) return;
  const cv::Mat4b part = premultiplied_bgra(area - corner);
  if (sheet_.empty()) return blend_onto(frame_, part, area.tl());
  for (int y = 0; y < area.height; ++y) {
    cv::Vec4b* below = &sheet_(area.tl() + to_plane_ + cv::Point(0, y));
    for (int x = 0; x < area.width; ++x)
      below[x] = part(y, x) + below[x] * (1 - part(y, x)[3] / 255.0F);
  }
}

}  // namespace tangible
