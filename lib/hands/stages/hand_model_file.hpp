#pragma once

#include "chain/stage.hpp"
#include "hands/hand_model.hpp"

namespace tangible {

/// The setting of each stage that reads the hand model.
class HandModelFile {
 public:
  void declare(Parameters& parameters) {
    parameters
        .file("model", chosen_, "A file from 'tangible train-hands', in place of the shipped one")
        .as_option("hand-model");
  }
  [[nodiscard]] HandModel load(const Host& host) const {
    return HandModel::load(HandModel::path_for(chosen_, host.shipped_models));
  }

 private:
  std::string chosen_;
};

}  // namespace tangible
