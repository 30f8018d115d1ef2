#pragma once

#include "objects/train/train_objects.hpp"

namespace tangible {

/// Also takes the object's outputs from any classifier, which needs no training. Throws
/// std::invalid_argument if the model has no such object, or no other.
void remove_object(ObjectModel& model, const std::string& label);

/// Puts the model's objects before those that are to be trained. One that is given anew keeps its
/// place. Throws std::invalid_argument if the model kept nothing to train one of them from.
void carry_over(const ObjectModel& model, ObjectTraining& training);

}  // namespace tangible
