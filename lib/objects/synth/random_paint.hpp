#pragma once

#include <span>

#include "core/random.hpp"

namespace tangible {

/// A colour that things have, in RGB: often white, grey or black.
cv::Vec3f random_paint(Random& random);

/// A part of one of the RGB photos, at any angle, with `zoom` of its own pixels for each of theirs.
cv::Mat3b random_photo_part(std::span<const cv::Mat3b> photos, cv::Size size, float zoom,
                            Random& random);

/// A texture as packages and toys have: a photo, shapes and lettering, or a label on plain paint.
cv::Mat3b random_print(std::span<const cv::Mat3b> photos, const cv::Vec3f& ground, Random& random);

}  // namespace tangible
