#pragma once

#include <string>
#include <string_view>

#include "core/results.hpp"

namespace tangible {

/// Notes that the frame passes this stage. Throws a PipelineError if it has passed one that belongs
/// after it.
void pass_stage(std::string_view stage, Results& results);

/// A sentence that lists the stages of this stage's tracker.
std::string order_advice(std::string_view stage);

}  // namespace tangible
