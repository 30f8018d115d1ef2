#pragma once

#include <span>

#include "objects/scan/backdrop.hpp"

namespace tangible {

/// Fills in each portrait's masks. To match the backdrop is not enough to be backdrop, as a black
/// wheel matches a black square: a pixel must also show the backdrop's pattern, or have a colour
/// that the object lacks.
void separate(std::span<Portrait> portraits, const Backdrop& backdrop);

/// The visual hull: the piece of space that next to no portrait sees through.
Volume carve(std::span<const Portrait> portraits, const Bounds& bounds, float step);

/// No view can see through a low skirt that lies on a black square, if the object has black too.
/// So what looks like the sheet is taken to be the sheet, unless more of the same stands above it.
void trim_skirt(std::span<const Portrait> portraits, Volume& solid);

}  // namespace tangible
