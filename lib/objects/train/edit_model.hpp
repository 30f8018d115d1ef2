#pragma once

#include "objects/train/train_objects.hpp"

namespace tangible {

/// Takes the object's outputs from the network, which needs no training. Throws
/// std::invalid_argument if the model has no such object, or no other.
void remove_object(ObjectModel& model, const std::string& label);

/// Adds the model's objects to those that are to be trained, but for any that are given anew.
/// Throws std::invalid_argument if the model kept nothing to train one of them from.
void carry_over(const ObjectModel& model, ObjectTraining& training);

}  // namespace tangible
