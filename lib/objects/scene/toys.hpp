#pragma once

#include <vector>

#include "objects/object_model.hpp"

namespace tangible {

/// The project's own objects: a house, a truck, a tower, and a pencil that is a pointer.
std::vector<KnownObject> make_toys();

}  // namespace tangible
