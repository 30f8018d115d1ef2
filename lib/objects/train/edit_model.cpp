#include "objects/train/edit_model.hpp"

#include <set>

#include "objects/recognise/recogniser.hpp"

namespace tangible {

void remove_object(ObjectModel& model, const std::string& label) {
  const auto found = std::ranges::find(model.objects, label, &KnownObject::label);
  if (found == model.objects.end()) {
    std::string labels;
    for (const KnownObject& object : model.objects) labels += " '" + object.label + "'";
    throw std::invalid_argument("has no object '" + label + "', only" + labels);
  }
  if (model.objects.size() == 1)
    throw std::invalid_argument("would be empty without '" + label + "'");
  const auto object = static_cast<int>(found - model.objects.begin());
  const NetworkLayout layout(model.objects.size());
  // The outputs close up, and the layer keeps its width.
  const auto close_up = [&](std::span<float> row) {
    const auto drop = [&](int first, int end) {
      std::fill(std::copy(row.begin() + end, row.end(), row.begin() + first), row.end(), 0);
    };
    drop(layout.translation(object), layout.translation(object + 1));
    drop(object + 1, object + 2);
  };
  Network::Layer& last = model.network.layers.back();
  close_up(last.biases);
  for (std::size_t first = 0; first < last.weights.size(); first += last.biases.size())
    close_up(std::span(last.weights).subspan(first, last.biases.size()));
  model.objects.erase(found);
}

void carry_over(const ObjectModel& model, ObjectTraining& training) {
  std::set<std::string> given;
  for (const KnownObject& object : training.objects) given.insert(object.label);
  std::set<std::string> photographed;
  for (const ViewsTable& table : training.tables) {
    for (const ViewsTable::Row& row : table.rows) photographed.insert(row.label);
  }
  std::vector<KnownObject> kept;
  for (const KnownObject& object : model.objects) {
    if (given.contains(object.label)) continue;
    if (!object.has_mesh() && object.photos.empty() && !photographed.contains(object.label)) {
      throw std::invalid_argument("is too old to hold the photos of '" + object.label +
                                  "': give its views table too, this once");
    }
    kept.push_back(object);
  }
  training.objects.insert(training.objects.begin(), kept.begin(), kept.end());
  if (model.network.layers[0].padding() == 0) training.features = ObjectTraining::Features::wavelet;
}

}  // namespace tangible
