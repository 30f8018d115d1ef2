#include "objects/train/view_scores.hpp"

#include <numeric>

#include "core/file_error.hpp"
#include "geometry/median.hpp"

namespace tangible {

void ViewScores::add(Recogniser& recogniser, const TestView& view) {
  ++count_;
  const Sighting sighting = recogniser.look_closely(view_of_rgb(view.rgb), view.box);
  if (sighting.object != view.object || sighting.score < sighting.background) return;
  degrees_.push_back(recogniser.model()->objects[view.object].angle_apart(
                         sighting.guesses[0].rotation, view.rotation) /
                     degree);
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
  Recogniser recogniser(model);
  ViewScores scores;
  for (const ViewsTable::Row& row : table.rows) {
    const cv::Mat3b rgb = table.photo_in(row.file);
    scores.add(recogniser,
               {rgb, table.box_in(row, rgb.size()), object_of(row), table.apparent_rotation(row)});
  }
  return scores;
}

}  // namespace tangible
