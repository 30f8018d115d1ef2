#include "hands/hand_model.hpp"

namespace tangible {

HandModel HandModel::load(const std::filesystem::path& path) {
  const ModelFile file = ModelFile::load(path, format);
  HandModel model{SkinModel::load(file), acf::Cascade::load(file), Network::load(file, "verifier")};
  const Network::Layer& first = model.verifier.layers.front();
  file.require(first.input_channels == 3 && first.input_side % 8 == 0, "verifier");
  file.require(model.verifier.layers.back().input_side == 1, "verifier");
  return model;
}

void HandModel::save(const std::filesystem::path& path) const {
  ModelFile file;
  skin.save(file);
  cascade.save(file);
  verifier.save(file, "verifier");
  file.save(path, format);
}

}  // namespace tangible
