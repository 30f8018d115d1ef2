#pragma once

#include <array>
#include <cstdint>

#include "image/resample.hpp"
#include "image/row_ring.hpp"
#include "image/working_image.hpp"

namespace tangible::acf {

/// L, u, v, gradient magnitude, and that magnitude in six orientations.
constexpr int channel_count = 10;
constexpr int cell_side = 4;

/// One value per cell, roughly in 0..255.
using Channels = std::array<Plane<float>, channel_count>;

/// Per channel, by how many octaves its values grow when the image shrinks by one.
using PowerLaw = std::array<float, channel_count>;

/// Computes aggregated channel features after Dollár, Appel, Belongie and Perona (2014).
class ChannelComputer {
 public:
  void compute(const ColourPlanes& image, Channels& channels);

 private:
  std::array<RowRing, 3> luv_;
  std::array<RowRing, 3> smooth_luv_;
  std::array<RowRing, 4> gradient_;  ///< along x and y, its magnitude, and the local mean of that
  Plane<float> column_sums_;
  std::array<RowRing, channel_count> pooled_;
};

/// Channels approximated at another scale, as the trees read them: row `y * channel_count + c`
/// holds channel `c`, and the stride never changes.
class ScaledChannels {
 public:
  static constexpr int max_width = 256;

  ScaledChannels() { cells_.resize({max_width, 1}); }

  /// Fills `size` cells, starting at `origin` in the source's cells, each `step` of those wide.
  void approximate(const Channels& source, Point origin, float step, cv::Size size,
                   const PowerLaw& law);

  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return cells_.stride(); }
  [[nodiscard]] const std::int16_t* at(int x, int y) const { return cells_[y * channel_count] + x; }

 private:
  cv::Size size_;
  Plane<std::int16_t> cells_;
  Resampler resampler_;
};

}  // namespace tangible::acf
