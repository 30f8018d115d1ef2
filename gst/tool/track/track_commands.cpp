#include <thread>

#include "core/text.hpp"
#include "tool/commands.hpp"
#include "tool/track/paths.hpp"
#include "tool/track/track_batch.hpp"
#include "trackers/chains.hpp"

namespace tangible {
namespace {

void complete(TrackBatch& batch) {
  TrackSettings& settings = batch.settings;
  if (!settings.options.contains("objects")) settings.hands = true;
  if (batch.outputs.empty() && !settings.show) batch.outputs = {standard_output};
  if (batch.format == "mot") batch.format = "txt";
  if (const auto format = text_format_of("results." + batch.format)) {
    settings.printed_format = *format;
  } else if (std::ranges::count(batch.outputs, standard_output) > 0) {
    throw std::runtime_error("a video cannot go to standard output: give -o a file or a folder");
  }
}

void add_tracker_option(CLI::App& command, const Parameter& parameter, const char* group,
                        TrackSettings::Options& given) {
  const std::string name = parameter.option;
  const Parameter::Value& initial = parameter.initial;
  if (const auto* usual = std::get_if<bool>(&initial)) {
    const auto take = [&given, name, usual = *usual](std::int64_t count) {
      if ((count > 0) != usual) given[name] = usual ? "false" : "true";
    };
    command.add_flag_function("--" + name + (*usual ? ",!--no-" + name : ""), take, parameter.help)
        ->group(group);
    return;
  }
  const auto take = [&given, name](const std::string& text) {
    if (!text.empty()) given[name] = text;
  };
  CLI::Option& option =
      *command.add_option_function<std::string>("--" + name, take, parameter.help)->group(group);
  if (!parameter.choices.empty()) {
    std::vector<std::string> nicks(parameter.choices.size());
    std::ranges::transform(parameter.choices, nicks.begin(), &Parameter::Choice::nick);
    option.check(CLI::IsMember(nicks))->default_str(nicks[std::get<int>(initial)]);
  } else if (const auto* count = std::get_if<int>(&initial)) {
    option.check(CLI::Range(cvRound(parameter.least), cvRound(parameter.most)))
        ->type_name("INT")
        ->default_str(std::to_string(*count));
  } else if (const auto* number = std::get_if<double>(&initial)) {
    const auto refuse_nan = [](const std::string& text) {
      return parse_number(text) ? "" : text + " is not a number";
    };
    option.check(refuse_nan)
        ->check(CLI::Range(parameter.least, parameter.most))
        ->type_name("FLOAT")
        ->default_str(cv::format("%g", *number));
  } else {
    option.type_name("PATH");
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
  for (const Parameter& parameter : hand_chain().options())
    add_tracker_option(command, parameter, "Hands", settings.options);
  for (const Parameter& parameter : object_chain().options()) {
    add_tracker_option(command, parameter, "Objects", settings.options);
    if (parameter.option != std::string("objects"))
      command.get_option(std::string("--") + parameter.option)->needs("--objects");
  }
  command.get_option("--stills")->excludes("--hands");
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
