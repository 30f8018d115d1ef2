#pragma once

#include <array>
#include <string_view>

#include "geometry/mesh.hpp"

namespace tangible {

constexpr std::array<std::string_view, 3> building_names{"house", "offices", "tower"};

/// A small model of the building with that name, Z up.
Mesh make_building(std::string_view name);

}  // namespace tangible
