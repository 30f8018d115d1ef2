#pragma once

#include "geometry/rasteriser.hpp"
#include "objects/scan/volume.hpp"
#include "objects/sheet/sheet_views.hpp"

namespace tangible {

/// A view as an ideal camera would have taken it, at an exposure that all portraits share.
struct Portrait {
  static constexpr float paper = 220;  ///< the grey level of the sheet's white

  /// All of the frame, with pixels that are `pixel_size` metres wide at the sheet's middle.
  static Portrait whole(const SheetView& source, const Camera& camera, float pixel_size);
  /// Turned to `bounds`, and just large enough to hold them.
  static Portrait close_up(const SheetView& source, const Camera& camera, const Bounds& bounds,
                           float pixel_size);

  [[nodiscard]] Vector3 eye() const { return view.mesh_to_view.inverse().translation(); }
  /// From the table's frame to homogeneous pixels, whose centres are on whole numbers.
  [[nodiscard]] Eigen::Affine3f projection() const;
  /// The same from x and y on the table.
  [[nodiscard]] cv::Matx33f table_to_pixels() const;
  [[nodiscard]] cv::Mat1f brightness() const;

  MeshView view;  ///< its mesh frame is the table's
  cv::Mat3b rgb;
  cv::Mat1b in_frame;
  float ink = 0;  ///< the grey level of the sheet's black
  /// What a pixel surely shows. Many are in neither mask.
  cv::Mat1b backdrop;
  cv::Mat1b object;
};

/// The pixel nearest to a homogeneous one, if that is before the camera and in the picture.
inline std::optional<cv::Point> pixel_at(const Vector3& projected, cv::Size size) {
  const float x = projected.x() / projected.z() + 0.5F;
  const float y = projected.y() / projected.z() + 0.5F;
  if (!(projected.z() > 0 && x >= 1 && y >= 1 && x < size.width - 1 && y < size.height - 1))
    return std::nullopt;
  return cv::Point(static_cast<int>(x), static_cast<int>(y));
}

/// Bilinear, at a place that `pixel_at` accepts.
template <class Value, class Pixel>
Value sample_at(const cv::Mat_<Pixel>& image, const Vector3& projected) {
  const Point place(projected.x() / projected.z(), projected.y() / projected.z());
  const cv::Point corner(static_cast<int>(place.x), static_cast<int>(place.y));
  const Point share = place - Point(corner);
  const auto along = [&](const Pixel* row) {
    return Value(row[corner.x]) * (1 - share.x) + Value(row[corner.x + 1]) * share.x;
  };
  return along(image[corner.y]) * (1 - share.y) + along(image[corner.y + 1]) * share.y;
}

}  // namespace tangible
