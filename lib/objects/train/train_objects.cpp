#include "objects/train/train_objects.hpp"

#include <glib.h>

#include <set>

#include "core/parallel.hpp"
#include "learn/logistic.hpp"
#include "learn/matrix_product.hpp"
#include "objects/recognise/recogniser.hpp"
#include "objects/train/kept_photos.hpp"
#include "train/curriculum.hpp"
#include "train/train_cascade.hpp"

namespace tangible {
namespace {

constexpr float box_weight = 2;

/// The gradient of the whole network's loss, for one patch.
class Judge {
 public:
  Judge(const std::vector<KnownObject>& objects, const std::vector<ViewTruth>& truths,
        float rotation_weight)
      : objects_(&objects),
        truths_(&truths),
        layout_(objects.size()),
        rotation_weight_(rotation_weight) {}

  float operator()(const Lesson& lesson, std::span<const float> output,
                   std::span<float> gradient) const {
    const std::span<float> classes = gradient.first(layout_.class_count());
    std::ranges::copy(output.first(classes.size()), classes.begin());
    softmax(classes);
    const float belief = 1 - classes[0];
    if (lesson.is_miss()) {
      classes[0] -= 1;
      return belief;
    }
    lesson.judge_box(output.subspan(layout_.box()), box_weight, gradient.subspan(layout_.box()));
    if (!lesson.is_hit()) {
      std::ranges::fill(classes, 0);
      return belief;
    }
    const ViewTruth& truth = (*truths_)[lesson.patch.picture->tags[lesson.nearest]];
    classes[truth.object + 1] -= 1;
    judge_translation(lesson, truth, output, gradient);
    judge_rotation(lesson.patch.warp, truth, output, gradient);
    return belief;
  }

 private:
  void judge_translation(const Lesson& lesson, const ViewTruth& truth,
                         std::span<const float> output, std::span<float> gradient) const {
    const Warp& warp = lesson.patch.warp;
    const int first = layout_.translation(truth.object);
    const Point offset = (warp(truth.middle) - centre(lesson.proposal)) / lesson.proposal.width;
    gradient[first] = robust_slope(output[first] - offset.x) / 2;
    gradient[first + 1] = robust_slope(output[first + 1] - offset.y) / 2;
    if (truth.pixels_per_metre == 0) return;
    const float radius =
        (*objects_)[truth.object].shape.radius * truth.pixels_per_metre * warp.scale();
    gradient[first + 2] =
        robust_slope(output[first + 2] - std::log(lesson.proposal.width / radius)) / 2;
  }

  /// The guess that is nearest to the truth learns from it, and the others a little.
  void judge_rotation(const Warp& warp, const ViewTruth& truth, std::span<const float> output,
                      std::span<float> gradient) const {
    using Columns = Eigen::Matrix<float, 3, 2>;
    constexpr float losers_share = 0.03F;
    const KnownObject& object = (*objects_)[truth.object];
    const Columns wanted = (rotation_by(Vector3::UnitZ() * warp.angle()) * truth.rotation *
                            NetworkLayout::axes_of(object))
                               .leftCols<2>();
    const Eigen::DiagonalMatrix<float, 2> weights(1, object.symmetry_axis ? 0.15F : 1);
    std::array<Columns, NetworkLayout::guess_count> errors;
    std::array<float, NetworkLayout::guess_count> chances{};
    for (int index = 0; index < std::ssize(errors); ++index) {
      const int first = layout_.guess(truth.object, index);
      chances[index] = output[first];
      errors[index] = (Columns(&output[first + 1]) - wanted) * weights;
    }
    softmax(chances);
    const auto winner =
        std::ranges::min_element(errors, {}, [](const Columns& error) { return error.norm(); }) -
        errors.begin();
    for (int index = 0; index < std::ssize(errors); ++index) {
      const int first = layout_.guess(truth.object, index);
      gradient[first] = (chances[index] - (index == winner ? 1.0F : 0.0F)) * 0.3F;
      const float share = rotation_weight_ * (index == winner ? 1 : losers_share);
      Eigen::Map<Columns>(gradient.data() + first + 1) =
          errors[index] * (share / std::max(errors[index].norm(), 0.1F));
    }
  }

  const std::vector<KnownObject>* objects_;
  const std::vector<ViewTruth>* truths_;
  NetworkLayout layout_;
  float rotation_weight_;
};

Network untrained_network(ObjectTraining::Features features, std::size_t objects) {
  const Network::LayerShape outputs{
      1, 1, static_cast<int>(cv::alignSize(NetworkLayout(objects).size(), column_run))};
  // Averaging down to 16x16 is what four levels of the Haar low-pass do to a region of 256x256.
  if (features == ObjectTraining::Features::wavelet)
    return Network::shaped(16, 3, {{16, 1, 192}, outputs});
  return Network::shaped(40, 3,
                         {{3, 2, 16},
                          {3, 2, 32},
                          {3, 1, 32},
                          {3, 2, 64},
                          {3, 2, 64},
                          {3, 1, 160},
                          {1, 1, 160},
                          outputs});
}

void check_labels(const ObjectTraining& training) {
  std::set<std::string> labels;
  for (const KnownObject& object : training.objects) {
    if (!labels.insert(object.label).second)
      throw std::invalid_argument("two meshes are both called '" + object.label + "': rename one");
  }
  for (const ViewsTable& table : training.tables) {
    for (const ViewsTable::Row& row : table.rows) labels.insert(row.label);
  }
  if (labels.empty() || labels.size() > ObjectModel::max_objects) {
    throw std::invalid_argument("a model holds from 1 to " +
                                std::to_string(ObjectModel::max_objects) + " objects");
  }
  std::set<std::string> folded_labels;
  for (const std::string& label : labels) {
    if (label.empty() || label.size() > KnownObject::max_label_bytes ||
        !g_utf8_validate(label.c_str(), -1, nullptr)) {
      throw std::invalid_argument("the label '" + label + "' is empty, too long or not UTF-8");
    }
    g_autofree char* folded = g_utf8_casefold(label.c_str(), -1);
    if (!folded_labels.insert(folded).second) {
      throw std::invalid_argument("the label '" + label +
                                  "' differs from another only in letter case");
    }
  }
}

/// Returns the views that it held back. Adds the tables' new labels to the model.
std::vector<TestView> train_classifier(const ObjectTraining& training, ObjectModel& model,
                                       const Progress& progress) {
  std::vector<KnownObject>& objects = model.objects;
  ObjectCorpus corpus(training.effort, progress);
  const auto mesh_count =
      static_cast<double>(std::ranges::count_if(objects, &KnownObject::has_mesh));
  for (int index = 0, rendered = 0; index < std::ssize(objects); ++index) {
    if (!objects[index].has_mesh()) continue;
    corpus.add_renderings(objects, index, scaled_count(1200, std::min(training.effort, 2.0), 100));
    progress("Rendering views", ++rendered / mesh_count);
  }
  restore_photos(objects, corpus);
  for (const ViewsTable& table : training.tables) corpus.add_photos(table, objects, progress);
  keep_photos(corpus, training.features == ObjectTraining::Features::wavelet, objects);
  // Crops show little of an object's surroundings, so their lessons are mostly about rotation.
  const bool cropped_only = std::ranges::none_of(objects, &KnownObject::has_size);
  if (cropped_only) {
    Corpus::Variety& variety = corpus.pictures.variety;
    variety.cover_chance = variety.cut_chance = 0.02F;
    variety.grey_chance = 0;
    variety.stretch = 0.015F;
    variety.photo_tilt = 0.2F;
    variety.photo_light = 0.15F;
  }

  const acf::Cascade cascade = train_cascade(corpus.pictures, {{32, 128, 384}, 0.012},
                                             0.4 * std::min(training.effort, 2.0), progress);
  Network network = untrained_network(training.features.value_or(ObjectTraining::Features::learned),
                                      objects.size());
  const int side = network.layers[0].input_side;
  const double workload = std::max(1.0, std::sqrt(mesh_count / 8));
  const Curriculum curriculum{
      .shape = {side, side / Recogniser::context},
      .cast_kept = Recogniser::cast_kept,
      .target_share = cropped_only ? 0.92F : 0.76F,
      .centred_share = cropped_only ? 0.9F : 0.6F,
      .centred = cropped_only ? Jitter{0.02F, 0.05F} : Jitter{0.035F, 0.08F},
      .loose = {0.15F, 0.35F},
      .near_miss_share = cropped_only ? 0.02F : 0.08F,
      .searched_photos = scaled_count(600, std::min(training.effort, 2.0), 20),
      .steps = scaled_count(6800, training.effort * workload, 20),
      .judge = Judge(objects, corpus.truths, cropped_only ? 6 : 1.5F)};
  model.classifier = {cascade,
                      teach(std::move(network), curriculum, corpus.pictures, cascade, progress),
                      objects.size()};
  return std::move(corpus.held_back);
}

}  // namespace

TrainedObjects train_objects(const ObjectTraining& training, const Progress& progress) {
  check_labels(training);
  TrainedObjects trained{std::make_shared<ObjectModel>(ObjectModel{
                             training.objects, training.kept_classifier, training.next_number}),
                         {}};
  std::vector<KnownObject>& objects = trained.model->objects;
  constexpr std::size_t at_once = 8;
  for (std::size_t first = 0; first < objects.size(); first += at_once) {
    const auto some = std::span(objects).subspan(first, std::min(at_once, objects.size() - first));
    parallel_for(some.size(), [&](int index) { some[index].enrol(); });
    progress("Enrolling", static_cast<double>(first + some.size()) / std::ssize(objects));
  }
  if (training.needs_classifier())
    trained.held_back = train_classifier(training, *trained.model, progress);
  trained.model->number_objects();
  return trained;
}

}  // namespace tangible
