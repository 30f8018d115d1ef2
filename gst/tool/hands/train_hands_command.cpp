#include <CLI/CLI.hpp>
#include <iostream>

#include "core/files.hpp"
#include "hands/train/train_hands.hpp"
#include "tool/commands.hpp"
#include "tool/progress_bar.hpp"

namespace tangible {

void add_hand_commands(CLI::App& app) {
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
    require_writable(options->output);
    train_hands(options->sources, options->effort, ProgressBar()).save(options->output);
    std::cout << "Wrote " << options->output.string() << '\n';
  });
}

}  // namespace tangible
