#include <CLI/CLI.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "objects/scene/toys.hpp"
#include "objects/train/mesh_file.hpp"
#include "objects/train/train_objects.hpp"
#include "objects/train/view_scores.hpp"
#include "tool/commands.hpp"
#include "tool/progress_bar.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

std::string summary_of(const ViewScores& scores) {
  if (scores.count() == 0) return "too few views to hold any back";
  return cv::format(
      "%d views, %.1f%% recognised, rotation off by %.1f degrees on average and %.1f at the median",
      scores.count(), 100 * scores.recognition(), scores.mean_degrees(), scores.median_degrees());
}

void report(const TrainedObjects& trained) {
  Recogniser recogniser(trained.model);
  std::vector<ViewScores> scores(trained.model->objects.size());
  for (const TestView& view : trained.held_back) scores[view.object].add(recogniser, view);
  std::cout << "The network alone, on views that were held back:\n";
  for (std::size_t index = 0; index < scores.size(); ++index) {
    std::cout << "  " << trained.model->objects[index].label << ": " << summary_of(scores[index])
              << '\n';
  }
}

void add_source(const fs::path& path, const std::string& units, ObjectTraining& training) {
  const std::string extension = CLI::detail::to_lower(path.extension());
  if (!fs::is_directory(path) &&
      (extension == ".csv" || extension == ".tsv" || extension == ".txt")) {
    training.tables.push_back(ViewsTable::read(path));
    return;
  }
  LoadedObject loaded =
      load_object(path, units.empty() ? std::nullopt : std::optional(metres_by_unit().at(units)));
  std::cout << loaded.object.label
            << cv::format(": %.1f cm across", 200 * loaded.object.shape.radius)
            << (loaded.units_were_guessed ? ", if the mesh is in millimetres" : "") << std::endl;
  training.meshes.push_back(std::move(loaded.object));
}

void add_train_objects(CLI::App& app) {
  struct Options {
    fs::path output;
    std::vector<fs::path> sources;
    std::string units;
    std::string features = "learned";
    bool toys = false;
    double effort = 1;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      *app.add_subcommand("train-objects", "Train the model of phorecog and phopose");
  command.add_option("OBJECT", options->sources, "A mesh, an object folder, or a views table")
      ->type_name("PATH");
  add_training_options(command, options->output, options->effort);
  command.add_option("--units", options->units, "Of meshes whose object.json does not say")
      ->check(CLI::IsMember({"m", "cm", "mm", "in"}));
  command.add_option("--features", options->features, "wavelet gives the paper's network")
      ->check(CLI::IsMember({"learned", "wavelet"}))
      ->capture_default_str();
  command.add_flag("--toys", options->toys,
                   "Add the objects that tracktestsrc pattern=table shows");
  command.callback([options] {
    require_writable(options->output);
    ObjectTraining training;
    if (options->toys) training.meshes = make_toys();
    if (options->features == "wavelet") training.features = ObjectTraining::Features::wavelet;
    training.effort = options->effort;
    for (const fs::path& source : options->sources) add_source(source, options->units, training);
    const TrainedObjects trained = train_objects(training, ProgressBar());
    trained.model->save(options->output);
    report(trained);
    std::cout << "Wrote " << options->output.string() << '\n';
  });
}

void add_test_views(CLI::App& app) {
  struct Options {
    fs::path model;
    fs::path table;
    bool json = false;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      *app.add_subcommand("test-views", "Score an object model's network on a views table");
  command.add_option("MODEL", options->model, "A file from train-objects")
      ->type_name("FILE")
      ->required();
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
                                      {"views", scores.count()}};
    std::cout << (options->json ? json.dump() : summary_of(scores)) << '\n';
  });
}

}  // namespace

void add_object_commands(CLI::App& app) {
  add_train_objects(app);
  add_test_views(app);
}

}  // namespace tangible
