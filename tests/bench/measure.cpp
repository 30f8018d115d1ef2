// The measures that the shared scorers lack. tests/bench/run calls this, and says what each means.

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <map>
#include <numeric>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/background_segm.hpp>
#include <opencv2/videoio.hpp>
#include <span>

#include "common/results_meta.hpp"
#include "hands/skin/skin_segmenter.hpp"
#include "hands/train/dataset.hpp"
#include "objects/change/change_segmenter.hpp"
#include "support/pipeline.hpp"
#include "support/tracks.hpp"

namespace tangible::test {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void run_or_throw(Pipeline& pipeline) {
  if (const std::string failure = pipeline.run(); !failure.empty())
    throw std::runtime_error(failure);
}

std::string decoded(const fs::path& file) {
  return "filesrc location=\"" + file.string() + "\" ! decodebin";
}

/// cpu BEFORE STAGES VIDEO...: mean, 99th percentile, median and most of the milliseconds a frame
/// inside STAGES.
void cpu(const Arguments& arguments) {
  std::vector<double> times;
  for (const std::string& video : std::span(arguments).subspan(2)) {
    Pipeline pipeline(decoded(video) + " ! " + arguments[0] + " ! identity name=before ! " +
                      arguments[1] + " ! fakesink name=after");
    double began = 0;
    pipeline.watch("before", "src", [&](GstBuffer*) { began = thread_milliseconds(); });
    pipeline.watch("after", "sink",
                   [&](GstBuffer*) { times.push_back(thread_milliseconds() - began); });
    run_or_throw(pipeline);
  }
  std::ranges::sort(times);
  std::cout << std::reduce(times.begin(), times.end()) / std::ssize(times) << ' '
            << times[times.size() * 99 / 100] << ' ' << times[times.size() / 2] << ' '
            << times.back() << '\n';
}

/// stills FOLDER STAGES: the share of labelled boxes that hold a candidate's centre.
void stills(const Arguments& arguments) {
  const fs::path folder = arguments[0];
  std::ifstream truth(folder / "truth.jsonl");
  double held = 0;
  std::size_t labelled = 0;
  for (const fs::path& image : list_images(folder)) {
    std::string line;
    std::getline(truth, line);
    const auto candidates = parse_hands(
        output_of(decoded(image) + " ! " + arguments[1] + " ! trackjson").at(0), "candidates");
    for (const Hand& label : parse_hands(line)) {
      held +=
          std::ranges::any_of(
              candidates, [&](const Hand& each) { return label.box.contains(centre(each.box)); })
              ? 1
              : 0;
      ++labelled;
    }
  }
  std::cout << held / static_cast<double>(labelled) << '\n';
}

class PixelScore {
 public:
  /// The mask is scaled to the truth's size.
  void add(const cv::Mat& mask, const cv::Mat& truth, const cv::Mat& scored) {
    cv::Mat scaled;
    cv::resize(mask, scaled, truth.size());
    const cv::Mat found = (scaled > 127) & scored;
    shared_ += cv::countNonZero(found & truth);
    total_ += cv::countNonZero(found) + cv::countNonZero(truth);
  }
  [[nodiscard]] double f1() const { return 2 * shared_ / total_; }

 private:
  double shared_ = 0;
  double total_ = 0;
};

/// skin FOLDER skinseg|skindetect: pixel F1 over all images, at their own size.
void skin(const Arguments& arguments) {
  PixelScore score;
  for (const fs::path& image : list_images(arguments[0])) {
    if (image.extension() != ".jpg") continue;
    const cv::Mat truth =
        cv::imread(fs::path(image).replace_extension(".png"), cv::IMREAD_GRAYSCALE) > 127;
    const bool ours = arguments[1] == "skinseg";
    // skindetect misreads padded rows, so it gets a width that needs none.
    const int width = truth.cols / 4 * 4;
    Pipeline pipeline(decoded(image) +
                      (ours ? ""
                            : " ! videoconvert ! videoscale ! video/x-raw,format=RGB,width=" +
                                  std::to_string(width) + ",height=" + std::to_string(truth.rows)) +
                      " ! " + arguments[1] + " ! fakesink name=after");
    cv::Mat mask;
    pipeline.watch("after", "sink", [&](GstBuffer* buffer) {
      if (ours)
        mask = find_results(buffer)->find<Skin>()->mask.clone();
      else
        cv::extractChannel(cv::Mat(truth.rows, width, CV_8UC3, bytes_of(buffer).data()), mask, 0);
    });
    run_or_throw(pipeline);
    score.add(mask, truth, cv::Mat1b(truth.size(), 255));
  }
  std::cout << score.f1() << '\n';
}

/// motion FOLDER: pixel F1 of framediffseg and of MOG2 on a CDnet clip's scored frames.
void motion(const Arguments& arguments) {
  const fs::path folder = arguments[0];
  int first = 0;
  std::ifstream(folder / "scored-frames.txt") >> first;
  cv::VideoCapture video(folder / "video.mp4");
  cv::VideoCapture masks(folder / "masks.mkv");
  const auto peer = cv::createBackgroundSubtractorMOG2();
  std::array<PixelScore, 2> scores;
  int frame = 0;
  Pipeline pipeline(decoded(folder / "video.mp4") + " ! framediffseg ! fakesink name=after");
  pipeline.watch("after", "sink", [&](GstBuffer* buffer) {
    cv::Mat picture;
    cv::Mat labels;
    cv::Mat peers_mask;
    video >> picture;
    masks >> labels;
    peer->apply(picture, peers_mask);
    if (++frame < first) return;
    cv::extractChannel(labels, labels, 0);
    const cv::Mat scored = (labels == 255) | (labels <= 50);
    scores[0].add(find_results(buffer)->find<Change>()->mask, labels == 255, scored);
    scores[1].add(peers_mask == 255, labels == 255, scored);
  });
  run_or_throw(pipeline);
  std::cout << scores[0].f1() << ' ' << scores[1].f1() << '\n';
}

}  // namespace
}  // namespace tangible::test

int main(int argc, char** argv) {
  using namespace tangible::test;
  try {
    const std::map<std::string, void (*)(const Arguments&)> measures{
        {"cpu", cpu}, {"stills", stills}, {"skin", skin}, {"motion", motion}};
    if (argc < 3) throw std::invalid_argument("run tests/bench/run");
    std::cout.precision(3);
    measures.at(argv[1])({argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "measure: " << error.what() << '\n';
    return 1;
  }
}
