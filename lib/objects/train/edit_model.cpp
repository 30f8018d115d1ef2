#include "objects/train/edit_model.hpp"

#include <set>

#include "objects/recognise/recogniser.hpp"

namespace tangible {
namespace {

/// The outputs close up, and the last layer keeps its width.
void forget(Classifier& classifier, int object) {
  const NetworkLayout layout(classifier.object_count--);
  const auto close_up = [&](std::span<float> row) {
    const auto drop = [&](int first, int end) {
      std::fill(std::copy(row.begin() + end, row.end(), row.begin() + first), row.end(), 0);
    };
    drop(layout.translation(object), layout.translation(object + 1));
    drop(object + 1, object + 2);
  };
  Network::Layer& last = classifier.network.layers.back();
  close_up(last.biases);
  for (std::size_t first = 0; first < last.weights.size(); first += last.biases.size())
    close_up(std::span(last.weights).subspan(first, last.biases.size()));
}

}  // namespace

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
  model.objects.erase(found);
  if (!model.classifier || std::cmp_greater_equal(object, model.classifier->object_count)) return;
  forget(*model.classifier, object);
  if (model.classifier->object_count == 0) model.classifier.reset();
}

void carry_over(const ObjectModel& model, ObjectTraining& training) {
  const std::optional<Classifier>& classifier = model.classifier;
  if (!training.features && classifier && classifier->network.layers[0].padding() == 0)
    training.features = ObjectTraining::Features::wavelet;
  training.kept_classifier = classifier;
  training.next_number = model.next_number;
  std::set<std::string> photographed;
  for (const ViewsTable& table : training.tables) {
    for (const ViewsTable::Row& row : table.rows) photographed.insert(row.label);
  }
  std::vector<KnownObject> kept = model.objects;
  for (KnownObject& object : kept) {
    if (const auto given = std::ranges::find(training.objects, object.label, &KnownObject::label);
        given != training.objects.end()) {
      given->number = object.number;
      object = std::move(*given);
      training.objects.erase(given);
    } else if (training.needs_classifier() && !object.has_mesh() && object.photos.empty() &&
               !photographed.contains(object.label)) {
      throw std::invalid_argument("is too old to hold the photos of '" + object.label +
                                  "': give its views table too, this once");
    }
  }
  training.objects.insert(training.objects.begin(), kept.begin(), kept.end());
}

}  // namespace tangible
