#include "objects/train/view_scores.hpp"

#include <numeric>

#include "core/file_error.hpp"
#include "geometry/median.hpp"
#include "objects/train/mesh_recogniser.hpp"

namespace tangible {

void ViewScores::add(Recogniser& recogniser, const TestView& view) {
  const Sighting sighting = recogniser.look_closely(view_of_rgb(view.rgb), view.box);
  const bool right = sighting.object == view.object && sighting.score >= sighting.background;
  add(recogniser.model()->objects[view.object], view,
      right ? std::optional(sighting.guesses[0].rotation) : std::nullopt);
}

void ViewScores::add(const KnownObject& object, const TestView& view,
                     const std::optional<Matrix3>& rotation) {
  ++count_;
  if (rotation) degrees_.push_back(object.angle_apart(*rotation, view.rotation) / degree);
}

double ViewScores::mean_degrees() const {
  return degrees_.empty()
             ? NAN
             : std::reduce(degrees_.begin(), degrees_.end(), 0.0) / std::ssize(degrees_);
}

double ViewScores::median_degrees() const {
  std::vector<float> values = degrees_;
  return values.empty() ? NAN : median(values);
}

ViewScores score_table(const std::shared_ptr<const ObjectModel>& model,
                       const std::filesystem::path& path) {
  const ViewsTable table = ViewsTable::read(path);
  const auto object_of = [&](const ViewsTable::Row& row) {
    const auto found = std::ranges::find(model->objects, row.label, &KnownObject::label);
    if (found == model->objects.end())
      throw FileError(path, "the model has no object called '" + row.label + "'");
    return static_cast<int>(found - model->objects.begin());
  };
  std::optional<Recogniser> classifier;
  if (model->classifier) classifier.emplace(model);
  MeshRecogniser by_meshes(model->objects);
  ViewScores scores;
  for (const ViewsTable::Row& row : table.rows) {
    const cv::Mat3b rgb = table.photo_in(row.file);
    const TestView view{rgb, table.box_in(row, rgb.size()), object_of(row),
                        table.apparent_rotation(row)};
    if (classifier && std::cmp_less(view.object, model->classifier->object_count)) {
      scores.add(*classifier, view);
    } else {
      const KnownObject& object = model->objects[view.object];
      const auto seen = by_meshes.look(view.rgb, view.box);
      const bool right = !seen.empty() && seen[0].object == &object;
      scores.add(object, view, right ? std::optional(seen[0].rotation) : std::nullopt);
    }
  }
  return scores;
}

}  // namespace tangible
