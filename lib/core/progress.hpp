#pragma once

#include <functional>
#include <string_view>

namespace tangible {

/// Told which step a long job is at, and the share of that step that is done.
using Progress = std::function<void(std::string_view step, double done)>;

}  // namespace tangible
