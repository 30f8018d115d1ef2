#include <thread>

#include "tool/commands.hpp"
#include "tool/track/paths.hpp"
#include "tool/track/track_batch.hpp"

namespace tangible {
namespace {

void complete(TrackBatch& batch) {
  TrackSettings& settings = batch.settings;
  if (settings.objects_model.empty()) settings.hands = true;
  if (batch.outputs.empty() && !settings.show) batch.outputs = {standard_output};
  if (batch.format == "mot") batch.format = "txt";
  if (const auto format = text_format_of("results." + batch.format)) {
    settings.printed_format = *format;
  } else if (std::ranges::count(batch.outputs, standard_output) > 0) {
    throw std::runtime_error("a video cannot go to standard output: give -o a file or a folder");
  }
}

void add_track(CLI::App& app) {
  const auto batch = std::make_shared<TrackBatch>();
  TrackSettings& settings = batch->settings;
  batch->jobs = std::max(1U, std::thread::hardware_concurrency());
  CLI::App& command = *app.add_subcommand("track", "Track hands or objects in videos or cameras");
  command.option_defaults()->always_capture_default();
  command.add_option("input", batch->inputs, "Video files, URIs, or cameras such as /dev/video0")
      ->required()
      ->default_str("");
  command
      .add_option("-o,--output", batch->outputs,
                  "A .jsonl, .csv, .txt (MOT), .mp4, .mkv or .webm file, in which {name} stands "
                  "for the input's name; "
                  "or a folder; or - for standard output. May be repeated")
      ->allow_extra_args(false)
      ->type_name("FILE")
      ->default_str("-");
  command.add_option("-f,--format", batch->format, "For a folder or standard output")
      ->check(CLI::IsMember({"jsonl", "csv", "mot", "mp4", "mkv", "webm"}));
  command.add_flag("--show", settings.show, "Play the annotated video in a window");
  command.add_flag("--hands", settings.hands, "Track hands; the default without --objects");
  command.add_option("--engine", settings.engine, "For hands; neural needs 'tangible get-models'")
      ->check(CLI::IsMember({"auto", "classic", "neural"}));
  command.add_option("--max-hands", settings.max_hands, "The most hands to report")
      ->check(CLI::Range(1, 8));
  CLI::Option* objects = command
                             .add_option("--objects", settings.objects_model,
                                         "Track the objects of a model from train-objects")
                             ->type_name("MODEL");
  command.add_option("--camera", settings.camera, "A camera.json, for the objects' poses")
      ->type_name("FILE")
      ->needs(objects);
  command
      .add_flag("--stills", settings.stills,
                "The inputs are folders of photos, and each photo is judged alone")
      ->needs(objects)
      ->excludes("--hands");
  add_camera_options(command, settings.mode);
  command.add_option("--frames", settings.max_frames, "Stop after this many frames")
      ->check(CLI::Range(1, INT_MAX))
      ->default_str("");
  command.add_option("-j,--jobs", batch->jobs, "How many inputs to track at once")
      ->check(CLI::Range(1, 256));
  command.add_flag("-q,--quiet", settings.quiet, "Show only warnings and errors");
  command.callback([batch] {
    complete(*batch);
    batch->run();
  });
}

void add_plot(CLI::App& app) {
  struct Files {
    std::filesystem::path results;
    std::filesystem::path picture;
  };
  const auto files = std::make_shared<Files>();
  CLI::App& command = *app.add_subcommand("plot", "Draw the paths in a results file");
  command.add_option("results", files->results, "A .jsonl, .csv or .txt (MOT) file")
      ->type_name("FILE")
      ->required();
  command.add_option("-o,--output", files->picture, "The .png, .svg or .pdf file to write")
      ->type_name("FILE")
      ->required();
  command.callback([files] { plot_paths(Paths::read(files->results), files->picture); });
}

}  // namespace

void add_track_commands(CLI::App& app) {
  add_track(app);
  add_plot(app);
}

}  // namespace tangible
