#include "objects/train/view_scores.hpp"

#include <numeric>

#include "core/file_error.hpp"
#include "geometry/median.hpp"
#include "objects/pose/network_pose.hpp"
#include "objects/recognise/pose_interpolation.hpp"
#include "objects/train/mesh_recogniser.hpp"

namespace tangible {
namespace {

double mean_of(const std::vector<float>& values) {
  return values.empty() ? NAN : std::reduce(values.begin(), values.end(), 0.0) / std::ssize(values);
}

}  // namespace

std::optional<Recognition> ViewScores::add(Recogniser& recogniser, const TestView& view) {
  const FrameView frame = view_of_rgb(view.rgb);
  const KnownObject& object = recogniser.model()->objects[view.object];
  Recognition recognition = recogniser.look_closely(frame, view.box);
  if (recognition.object != view.object || recognition.score < recognition.background) {
    add(object, view, std::nullopt);
    return std::nullopt;
  }
  interpolate_pose(object.pose_samples, frame, recognition);
  add(object, view, recognition.rotation);
  return recognition;
}

void ViewScores::add(const KnownObject& object, const TestView& view,
                     const std::optional<Matrix3>& rotation) {
  ++count_;
  if (rotation) degrees_.push_back(object.angle_apart(*rotation, view.rotation) / degree);
}

double ViewScores::mean_degrees() const { return mean_of(degrees_); }

double ViewScores::mean_centimetres() const { return 100 * mean_of(metres_); }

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
    const KnownObject& object = model->objects[view.object];
    if (classifier && std::cmp_less(view.object, model->classifier->object_count)) {
      const std::optional<Recognition> seen = scores.add(*classifier, view);
      if (seen && table.camera && object.has_size()) {
        const Pose pose = network_pose(*seen, object, table.camera->scaled_to(rgb.size()));
        scores.add_distance((pose.translation() - row.translation).norm());
      }
    } else {
      const auto seen = by_meshes.look(view.rgb, view.box);
      const bool right = !seen.empty() && seen[0].object == &object;
      scores.add(object, view, right ? std::optional(seen[0].rotation) : std::nullopt);
    }
  }
  return scores;
}

}  // namespace tangible
