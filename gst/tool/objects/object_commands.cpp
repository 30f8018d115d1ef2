#include <CLI/CLI.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "core/file_error.hpp"
#include "core/text.hpp"
#include "objects/scene/toys.hpp"
#include "objects/train/edit_model.hpp"
#include "objects/train/mesh_recogniser.hpp"
#include "objects/train/object_file.hpp"
#include "objects/train/train_objects.hpp"
#include "objects/train/view_scores.hpp"
#include "tool/commands.hpp"
#include "tool/objects/sheet_commands.hpp"
#include "tool/progress_bar.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

std::string summary_of(const ViewScores& scores) {
  if (scores.count() == 0) return "too few views to hold any back";
  return cv::format(
             "%d views, %.1f%% recognised, rotation off by %.1f degrees on average and %.1f at the "
             "median",
             scores.count(), 100 * scores.recognition(), scores.mean_degrees(),
             scores.median_degrees()) +
         (std::isnan(scores.mean_centimetres())
              ? ""
              : cv::format(", position by %.1f cm", scores.mean_centimetres()));
}

/// Of the objects that were given as meshes.
void report_meshes(const ObjectModel& model, const std::set<std::string>& labels) {
  MeshRecogniser recogniser(model.objects);
  for (const KnownObject& object : model.objects) {
    if (!labels.contains(object.label)) continue;
    if (object.symmetry.axis) {
      std::cout << object.label << " looks the same however it turns about one axis\n";
    } else if (object.symmetry.turns.size() > 1) {
      std::cout << object.label << " looks the same in " << object.symmetry.turns.size()
                << " poses\n";
    }
    if (const KnownObject* other =
            model.objects.size() > 1 ? recogniser.lookalike_of(object) : nullptr) {
      std::cerr << "tangible: warning: '" << object.label << "' looks like '" << other->label
                << "' from most sides, so they will be taken for each other\n";
    }
  }
}

void report_classifier(const TrainedObjects& trained) {
  Recogniser recogniser(trained.model);
  std::vector<ViewScores> scores(trained.model->objects.size());
  for (const TestView& view : trained.held_back) scores[view.object].add(recogniser, view);
  std::cout << "The network alone, on views that were held back:\n";
  for (std::size_t index = 0; index < scores.size(); ++index) {
    std::cout << "  " << trained.model->objects[index].label << ": " << summary_of(scores[index])
              << '\n';
  }
}

void add_source(const fs::path& path, const std::string& units, bool shape_only,
                ObjectTraining& training) {
  const std::string extension = lower_case(path.extension());
  if (!fs::is_directory(path) &&
      (extension == ".csv" || extension == ".tsv" || extension == ".txt")) {
    training.tables.push_back(ViewsTable::read(path));
    return;
  }
  LoadedObject loaded = load_object(
      path, units.empty() ? std::nullopt : std::optional(metres_by_unit().at(units)), !shape_only);
  std::cout << loaded.object.label
            << cv::format(": %.1f cm across", 200 * loaded.object.shape.radius)
            << (loaded.units_were_guessed ? ", if the mesh is in millimetres" : "") << std::endl;
  training.objects.push_back(std::move(loaded.object));
}

struct TrainingOptions {
  fs::path model;
  fs::path output;
  std::vector<fs::path> sources;
  std::string units;
  std::string features;
  bool toys = false;
  bool shape_only = false;
  double effort = 1;
};

CLI::Option* add_source_options(CLI::App& command, TrainingOptions& options) {
  command.add_option("--units", options.units, "Of meshes whose object.json does not say")
      ->transform(CLI::IsMember({"m", "cm", "mm", "in"}, CLI::ignore_case));
  command.add_flag("--shape-only", options.shape_only,
                   "Leave out the meshes' colours, and so need no materials or textures");
  command
      .add_option(
          "--features", options.features,
          "Also train a network on these objects, for refine=false; wavelet gives the paper's")
      ->check(CLI::IsMember({"learned", "wavelet"}));
  return command
      .add_option("OBJECT", options.sources, "A mesh, an object folder, or a views table")
      ->type_name("PATH");
}

/// Runs `edit` on the model in that file, which it names if the model does not allow the edit.
template <class Edit>
void with_model(const fs::path& file, const Edit& edit) {
  ObjectModel model = ObjectModel::load(file);
  try {
    edit(model);
  } catch (const std::invalid_argument& error) {
    throw FileError(file, error.what());
  }
}

void train(const TrainingOptions& options) {
  const fs::path output = options.output.empty() ? options.model : options.output;
  ModelFile::require_savable(output, ObjectModel::format);
  ObjectTraining training;
  if (options.toys) training.objects = make_toys();
  using Features = ObjectTraining::Features;
  if (!options.features.empty())
    training.features = options.features == "wavelet" ? Features::wavelet : Features::learned;
  training.effort = options.effort;
  for (const fs::path& source : options.sources)
    add_source(source, options.units, options.shape_only, training);
  std::set<std::string> meshes;
  for (const KnownObject& object : training.objects) meshes.insert(object.label);
  if (!options.model.empty())
    with_model(options.model, [&](const ObjectModel& model) { carry_over(model, training); });
  const TrainedObjects trained = train_objects(training, ProgressBar());
  trained.model->save(output);
  report_meshes(*trained.model, meshes);
  if (training.needs_classifier()) report_classifier(trained);
  std::cout << "Wrote " << output.string() << '\n';
}

void add_train_objects(CLI::App& app) {
  const auto options = std::make_shared<TrainingOptions>();
  CLI::App& command =
      *app.add_subcommand("train-objects", "Train the model of phorecog and phopose");
  add_source_options(command, *options);
  add_training_options(command, options->output, options->effort);
  command.add_flag("--toys", options->toys,
                   "Add the objects that tracktestsrc pattern=table shows");
  command.callback([options] { train(*options); });
}

void add_model_argument(CLI::App& command, fs::path& model) {
  command.add_option("MODEL", model, "A file from train-objects")->type_name("FILE")->required();
}

constexpr const char* other_output_help = "Write here, and leave MODEL as it is";

void add_add_objects(CLI::App& app) {
  const auto options = std::make_shared<TrainingOptions>();
  CLI::App& command = *app.add_subcommand(
      "add-objects", "Add or replace objects in a model, without the others' files");
  add_model_argument(command, options->model);
  add_source_options(command, *options)->required();
  add_training_options(command, options->output, options->effort);
  command.get_option("--output")->required(false)->description(other_output_help);
  command.callback([options] { train(*options); });
}

void add_remove_objects(CLI::App& app) {
  struct Options {
    fs::path model;
    fs::path output;
    std::vector<std::string> labels;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("remove-objects", "Take objects out of a model");
  add_model_argument(command, options->model);
  command.add_option("LABEL", options->labels, "An object's name")->required();
  command.add_option("-o,--output", options->output, other_output_help)->type_name("FILE");
  command.callback([options] {
    const fs::path output = options->output.empty() ? options->model : options->output;
    ModelFile::require_savable(output, ObjectModel::format);
    with_model(options->model, [&](ObjectModel& model) {
      for (const std::string& label : options->labels) remove_object(model, label);
      model.save(output);
    });
    std::cout << "Wrote " << output.string() << '\n';
  });
}

void add_test_views(CLI::App& app) {
  struct Options {
    fs::path model;
    fs::path table;
    bool json = false;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("test-views", "Score an object model on a views table");
  add_model_argument(command, options->model);
  command.add_option("VIEWS_TABLE", options->table, "A CSV of photos")
      ->type_name("FILE")
      ->required();
  command.add_flag("--json", options->json, "Print one JSON object");
  command.callback([options] {
    const ViewScores scores = score_table(
        std::make_shared<ObjectModel>(ObjectModel::load(options->model)), options->table);
    const auto rounded = [](double value) { return std::round(value * 1e4) / 1e4; };
    const nlohmann::ordered_json json{{"recognition", rounded(scores.recognition())},
                                      {"degrees", rounded(scores.mean_degrees())},
                                      {"degrees_median", rounded(scores.median_degrees())},
                                      {"cm", rounded(scores.mean_centimetres())},
                                      {"views", scores.count()}};
    std::cout << (options->json ? json.dump() : summary_of(scores)) << '\n';
  });
}

}  // namespace

void add_object_commands(CLI::App& app) {
  add_sheet_commands(app);
  add_train_objects(app);
  add_add_objects(app);
  add_remove_objects(app);
  add_test_views(app);
}

}  // namespace tangible
