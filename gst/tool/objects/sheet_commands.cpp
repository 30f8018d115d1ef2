#include "tool/objects/sheet_commands.hpp"

#include <iostream>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "objects/scan/contact_sheet.hpp"
#include "objects/scan/scan_folder.hpp"
#include "objects/sheet/calibrate.hpp"
#include "objects/sheet/sheet_pdf.hpp"
#include "tool/commands.hpp"
#include "tool/objects/read_views.hpp"
#include "tool/progress_bar.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::string video;
  double seconds = 0;
  CameraMode mode;
  fs::path camera;
  fs::path output;
  std::string paper = "a4";
  std::string symmetry;
  std::string tip;
};

/// Adds a command that reads a video, and names that video when it is at fault.
CLI::App& add_video_command(CLI::App& app, const char* name, const char* help, double seconds,
                            const std::shared_ptr<Options>& options, void (*run)(const Options&)) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("VIDEO", options->video, "A file, a URI, or a camera such as /dev/video0")
      ->required();
  options->seconds = seconds;
  command.add_option("--seconds", options->seconds, "How long to watch a live camera")
      ->check(CLI::Range(0.1, 3600.0))
      ->capture_default_str();
  add_camera_options(command, options->mode);
  command.callback([options, run] {
    try {
      run(*options);
    } catch (const FootageError& error) {
      throw FileError(options->video, error.what());
    }
  });
  return command;
}

Camera for_views(const Camera& camera, const Footage& footage, const fs::path& file) {
  return camera.for_video(footage.size, footage.pixel_aspect, file)
      .scaled_to(footage.views[0].rgb.size());
}

void finish(const std::vector<std::string>& advice, const fs::path& output) {
  for (const std::string& line : advice) std::cout << line << '\n';
  std::cout << "Wrote " << output.string() << '\n';
}

void run_calibrate(const Options& options) {
  Camera::require_savable(options.output);
  const Footage footage =
      read_views(options.video, options.mode.suited_to(options.camera), options.seconds);
  const Calibration result = calibrate(footage.views);
  const Camera camera = result.camera.scaled_to(footage.size);
  camera.save(options.output);
  std::cout << cv::format(
      "The focal length is %.1f pixels, give or take %.2f%%. The error is %.2f pixels in %zu "
      "views.\n",
      camera.focal.y, 100 * result.focal_doubt,
      result.error * camera.focal.y / result.camera.focal.y, result.views);
  finish(result.advice, options.output);
}

void run_locate_table(const Options& options) {
  const fs::path output = options.output.empty() ? options.camera : options.output;
  Camera camera = Camera::load(options.camera);
  Camera::require_savable(output);
  const Footage footage =
      read_views(options.video, options.mode.suited_to(options.camera), options.seconds);
  const Pose pose = locate_table(footage.views, for_views(camera, footage, options.camera));
  camera.table_to_camera = pose;
  camera.save(output);
  std::cout << cv::format(
      "The camera is %.1f cm above the table, and looks %.1f degrees from straight down.\n",
      100 * pose.inverse().translation().z(),
      angle_between(pose.linear().col(2), -Vector3::UnitZ()) / degree);
  finish({}, output);
}

/// From a name such as "x" or "-y".
std::optional<Vector3> direction_of(const std::string& name) {
  if (name.empty()) return std::nullopt;
  return Vector3::Unit(name.back() - 'x') * (name.front() == '-' ? -1 : 1);
}

void run_scan(const Options& options) {
  require_scan_folder(options.output);
  std::optional<Camera> camera;
  if (!options.camera.empty()) camera = Camera::load(options.camera);
  Footage footage =
      read_views(options.video, options.mode.suited_to(options.camera), options.seconds);
  if (camera) camera = for_views(*camera, footage, options.camera);
  const Scan scan = scan_object(std::move(footage.views), camera, ProgressBar());
  save_scan(scan, {direction_of(options.symmetry), direction_of(options.tip)}, options.output);
  std::cout << summary_of(scan) << '\n';
  finish(scan.advice, options.output);
  std::cout << "Check it in " << (options.output / contact_sheet_name).string() << '\n';
}

void add_board(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("board", "Make the sheet to print for the next three");
  command.add_option("-o,--output", options->output, "The PDF to write")
      ->type_name("FILE")
      ->required();
  command.add_option("--paper", options->paper, "The size of the page")
      ->transform(CLI::IsMember({"a4", "letter"}, CLI::ignore_case))
      ->capture_default_str();
  command.callback([options] {
    require_replaceable(options->output, "a sheet or plot from this program", has_maker_mark);
    write_file(options->output, sheet_pdf(options->paper == "a4" ? Paper::a4 : Paper::letter));
    finish({"Print it at actual size, and check that its ruler measures 100 mm."}, options->output);
  });
}

void add_calibrate(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  add_video_command(app, "calibrate", "Measure a camera from views of the sheet", 20, options,
                    run_calibrate)
      .add_option("-o,--output", options->output, "The camera.json to write")
      ->type_name("FILE")
      ->required();
}

void add_locate_table(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      add_video_command(app, "locate-table", "Find the table's frame from the sheet lying on it", 2,
                        options, run_locate_table);
  command.add_option("--camera", options->camera, "The camera.json to add the table to")
      ->type_name("FILE")
      ->required();
  command.add_option("-o,--output", options->output, "Write here, and leave that file as it is")
      ->type_name("FILE");
}

void add_scan(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      add_video_command(app, "scan", "Make an object folder from a video around it on the sheet",
                        40, options, run_scan);
  command.add_option("-o,--output", options->output, "The folder to write; its name is the label")
      ->type_name("FOLDER")
      ->required();
  command.add_option("--camera", options->camera, "A camera.json; without it the video calibrates")
      ->type_name("FILE");
  command.add_option("--symmetry", options->symmetry, "The axis about which it looks the same")
      ->transform(CLI::IsMember({"x", "y", "z"}, CLI::ignore_case));
  command.add_option("--tip", options->tip, "Makes it a pointer, with its tip at this end")
      ->transform(CLI::IsMember({"+x", "-x", "+y", "-y", "+z", "-z"}, CLI::ignore_case));
}

}  // namespace

void add_sheet_commands(CLI::App& app) {
  add_board(app);
  add_calibrate(app);
  add_locate_table(app);
  add_scan(app);
}

}  // namespace tangible
