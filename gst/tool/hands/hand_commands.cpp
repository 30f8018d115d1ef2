#include <CLI/CLI.hpp>
#include <iostream>

#include "hands/pose/install_models.hpp"
#include "hands/pose/pose_models.hpp"
#include "hands/train/train_hands.hpp"
#include "tool/commands.hpp"
#include "tool/progress_bar.hpp"

namespace tangible {
namespace {

void add_train_hands(CLI::App& app) {
  struct Options {
    std::filesystem::path output;
    TrainingSources sources;
    double effort = 1;
  };
  const auto options = std::make_shared<Options>();
  TrainingSources& sources = options->sources;
  CLI::App& command =
      *app.add_subcommand("train-hands", "Train the model of skinseg and acfdetect");
  // Each folder option takes one value, so that data sets can follow it.
  const auto add_folders = [&](const char* name, TrainingSources::Paths& paths, const char* help) {
    return command.add_option(name, paths, help)->type_name("DIR")->allow_extra_args(false);
  };
  command
      .add_option("DATASET", sources.datasets,
                  "A COCO file, or a folder with COCO, YOLO or VOC labels")
      ->type_name("PATH")
      ->required();
  add_training_options(command, options->output, options->effort);
  add_folders("--negatives", sources.negatives, "Images with no hand and no skin")->required();
  add_folders("--partial", sources.partial_datasets, "A data set in which some hands have no box");
  add_folders("--faces", sources.faces, "Portraits cropped to the face");
  add_folders("--cutouts", sources.cutouts, "Single upright hands before a plain white background");
  command.callback([options] {
    ModelFile::require_savable(options->output, HandModel::format);
    train_hands(options->sources, options->effort, ProgressBar()).save(options->output);
    std::cout << "Wrote " << options->output.string() << '\n';
  });
}

void add_get_models(CLI::App& app) {
  struct Options {
    std::filesystem::path source;
    std::filesystem::path folder = PoseModels::usual_folder();
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(
      "get-models", "Install Google's palm and landmark networks, which handpose runs");
  command
      .add_option("SOURCE", options->source,
                  "The npm package @mediapipe/hands as a file or folder, in place of a download")
      ->type_name("PATH");
  command.add_option("-o,--output", options->folder, "The folder to put them in")
      ->type_name("DIR")
      ->capture_default_str();
  command.callback([options] {
    if (!options->source.empty()) {
      install_pose_models(options->source, options->folder);
    } else if (!pose_models_are_whole(options->folder)) {
      download_pose_models(options->folder);
    }
    std::cout << "The hand networks (Google, Apache-2.0) are in " << options->folder.string()
              << '\n';
  });
}

}  // namespace

void add_hand_commands(CLI::App& app) {
  add_get_models(app);
  add_train_hands(app);
}

}  // namespace tangible
