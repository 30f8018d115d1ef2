#pragma once

#include <span>

#include "objects/scan/portrait.hpp"

namespace tangible {

/// Gives a bare mesh in the table's frame one texture, from the portraits that face each part of
/// it. What none of them sees gets the mean colour of the rest.
Mesh textured(const Mesh& bare, std::span<const Portrait> portraits);

}  // namespace tangible
