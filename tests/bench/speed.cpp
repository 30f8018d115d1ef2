// CPU time a frame, on generated scenes. Usage: speed MODEL_FOLDER [Google Benchmark's options]
// Each case is named TABLE/ROW/COLUMN, from which speed.sh lays out the tables.

#include <benchmark/benchmark.h>
#include <gst/video/video.h>

#include <functional>
#include <iostream>
#include <map>
#include <opencv2/video.hpp>

#include "bench/footage.hpp"

namespace tangible::bench {
namespace {

constexpr int timed_frames = 300;
const cv::Size usual_hands(640, 480);
const cv::Size usual_table(1280, 720);

std::string models;

struct Input {
  [[nodiscard]] const Footage& footage() const {
    static std::map<std::string, Footage> drawn;
    static std::pair<std::string, Footage> latest;
    // No rule or threshold was chosen on this seed.
    const std::string source = cv::format(
        "tracktestsrc seed=900 num-buffers=120 %s ! video/x-raw,format=RGB,width=%d,height=720",
        scene.c_str(), size.aspectRatio() < 1.5 ? 960 : 1280);
    const std::string fields =
        cv::format("format=%s,width=%d,height=%d", format, size.width, size.height);
    if (!drawn.contains(source)) drawn[source] = Footage::of(source);
    if (latest.first != source + fields)
      latest = {source + fields, drawn[source].converted(fields)};
    return latest.second;
  }

  std::string scene;
  cv::Size size;
  const char* format = "I420";
};

struct Lap {
  double seconds;
  std::size_t found = 0;
};
/// Works on the frame of that number.
using Work = std::function<Lap(long)>;

void add(const std::string& name, const Input& input,
         const std::function<Work(const Footage&)>& prepare) {
  const auto run = [input, prepare](benchmark::State& state) {
    const Work work = prepare(input.footage());
    std::vector<double> times;
    double found = 0;
    while (state.KeepRunning()) {
      const Lap lap = work(std::ssize(times));
      state.SetIterationTime(times.emplace_back(lap.seconds));
      found += static_cast<double>(lap.found) / timed_frames;
    }
    std::ranges::sort(times);
    state.counters["p99"] = 1000 * times[times.size() * 99 / 100];
    state.counters["found"] = found;
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(timed_frames)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

/// Runs a launch line, and times only its element called `timed`.
class TimedStages {
 public:
  TimedStages(const std::string& description, const Footage& footage)
      : stages_(description, footage.caps) {
    g_autoptr(GstElement) timed = gst_bin_get_by_name(GST_BIN(stages_.harness().element), "timed");
    note_time(timed, "sink", began_);
    note_time(timed, "src", ended_);
  }

  Lap pass(Buffer frame) {
    const Tracked tracked = results_on(stages_.pass(std::move(frame)).get());
    return {ended_ - began_, tracked.hands.size() + tracked.objects.size()};
  }

 private:
  static void note_time(GstElement* element, const char* pad_name, double& time) {
    g_autoptr(GstPad) pad = gst_element_get_static_pad(element, pad_name);
    const auto note = [](GstPad*, GstPadProbeInfo*, gpointer target) {
      *static_cast<double*>(target) = thread_seconds();
      return GST_PAD_PROBE_OK;
    };
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, note, &time, nullptr);
  }

  Stages stages_;
  double began_ = 0;
  double ended_ = 0;
};

/// With `writes`, each frame has pixels of its own, as one from a camera does.
void add_element(const std::string& name, const Input& input, const std::string& description,
                 bool writes = false) {
  add(name, input, [=](const Footage& footage) -> Work {
    return [&footage, writes,
            stages = std::make_shared<TimedStages>(description, footage)](long number) {
      Buffer frame = footage.frame(number);
      return stages->pass(writes ? Buffer(gst_buffer_copy_deep(frame.get())) : std::move(frame));
    };
  });
}

/// Is given the frame's bytes and its number, and returns how many things it found.
using Call = std::function<std::size_t(const cv::Mat&, long)>;

void add_call(const std::string& name, const Input& input, const std::function<Call()>& prepare) {
  add(name, input, [prepare](const Footage& footage) -> Work {
    return [&footage, call = prepare()](long number) {
      GstMapInfo map;
      gst_buffer_map(footage.source_of(number), &map, GST_MAP_READ);
      const double began = thread_seconds();
      const std::size_t found =
          call(cv::Mat(1, static_cast<int>(map.size), CV_8U, map.data), number);
      const Lap lap{thread_seconds() - began, found};
      gst_buffer_unmap(footage.source_of(number), &map);
      return lap;
    };
  });
}

cv::Mat picture_in(const cv::Mat& bytes, cv::Size size, int type) {
  return {size, type, bytes.data,
          static_cast<std::size_t>(GST_ROUND_UP_4(size.width * CV_ELEM_SIZE(type)))};
}

void add_library(const std::string& name, const Input& input, const Tracker::Options& options) {
  add_call(name, input, [=]() -> Call {
    return [size = input.size, tracker = std::make_shared<Tracker>(options)](const cv::Mat& bytes,
                                                                             long number) {
      const Tracked tracked = tracker->track(picture_in(bytes, size, CV_8UC3), number / 30.0);
      return tracked.hands.size() + tracked.objects.size();
    };
  });
}

/// One byte of each cache line brings in all of the frame.
std::size_t read_once(const cv::Mat& bytes, long /*number*/) {
  unsigned sum = 0;
  for (int at = 0; at < bytes.cols; at += 64) sum += bytes.data[at];
  benchmark::DoNotOptimize(sum);
  return 0;
}

std::string model_of(int objects) { return cv::format("%s/%d.pho", models.c_str(), objects); }
std::string table_with(int objects) { return "pattern=table model=\"" + model_of(objects) + '"'; }
std::string photracker(int objects) { return "photracker model=\"" + model_of(objects) + '"'; }
std::string name_of(cv::Size size) { return cv::format("%d×%d", size.width, size.height); }

void add_sizes() {
  for (const cv::Size size : {cv::Size(320, 240), usual_hands, cv::Size(854, 480), usual_table,
                              cv::Size(1920, 1080), cv::Size(3840, 2160)}) {
    for (const char* format : {"I420", "NV12", "YUY2", "RGB"}) {
      const std::string row = "Sizes and formats/" + name_of(size) + " " + format + "/";
      const Input hands{"", size, format};
      add_element(row + "Classic", hands, "handtracker engine=classic name=timed");
      add_element(row + "Neural", hands, "handtracker engine=neural name=timed");
      add_call(row + "Reading it once", hands, [] { return read_once; });
      add_element(row + "8 objects", {table_with(8), size, format}, photracker(8) + " name=timed");
    }
    const std::string row = "Library/" + name_of(size) + "/";
    Tracker::Options options;
    for (const auto& [column, engine] :
         {std::pair("Classic", Tracker::Engine::classic), {"Neural", Tracker::Engine::neural}}) {
      options.engine = engine;
      add_library(row + column, {"", size, "BGR"}, options);
    }
    options.hands = false;
    options.object_model = model_of(8);
    add_library(row + "8 objects", {table_with(8), size, "BGR"}, options);
  }
}

void add_counts() {
  for (int hands = 0; hands <= 4; ++hands) {
    for (const auto& [column, engine] : {std::pair("Classic", "classic"), {"Neural", "neural"}})
      add_element(
          cv::format("Hands in view/%d/%s", hands, column),
          {cv::format("hands=%d", hands), usual_hands},
          cv::format("handtracker name=timed engine=%s max-hands=%d", engine, std::max(hands, 2)));
  }
  for (const int enrolled : {1, 8, 64})
    add_element(cv::format("Enrolled objects/%d/photracker", enrolled),
                {table_with(std::min(enrolled, 8)), usual_table},
                photracker(enrolled) + " name=timed");
}

void add_stages(const Input& input, const std::vector<std::string>& stages) {
  for (const std::string& timed : stages) {
    std::string chain;
    for (const std::string& stage : stages)
      chain += (chain.empty() ? "" : " ! ") + stage + (stage == timed ? " name=timed" : "");
    add_element("Elements/" + timed.substr(0, timed.find(' ')) + "/In its chain", input, chain);
  }
}

void add_elements() {
  const Input hands{"", usual_hands};
  const std::string phorecog = "phorecog model=\"" + model_of(8) + '"';
  add_stages(hands,
             {"macsflow", "skinseg", "shapepf", "acfdetect", "handpose", "afmfuse", "handgesture"});
  add_stages({table_with(8), usual_table}, {"framediffseg", phorecog, "phopose"});
  for (const std::string stage : {"macsflow", "skinseg", "acfdetect", "handpose", "framediffseg"})
    add_element("Elements/" + stage + "/Alone", hands, stage + " name=timed");
  add_element("Elements/phorecog/Alone", {table_with(8), usual_table}, phorecog + " name=timed");

  add_call("Elements/macsflow/Stock", hands, []() -> Call {
    return [flow = cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_ULTRAFAST),
            before = cv::Mat(), shifts = cv::Mat()](const cv::Mat& bytes, long) mutable {
      const cv::Mat luma = picture_in(bytes, usual_hands, CV_8U);
      if (!before.empty()) flow->calc(before, luma, shifts);
      before = luma;
      return 0;
    };
  });
  const Input rgb{"", usual_hands, "RGB"};
  add_call("Elements/framediffseg/Stock", rgb, []() -> Call {
    return [model = cv::createBackgroundSubtractorMOG2(), mask = cv::Mat()](const cv::Mat& bytes,
                                                                            long) mutable {
      model->apply(picture_in(bytes, usual_hands, CV_8UC3), mask);
      return 0;
    };
  });
  add_element("Elements/skinseg/Stock", rgb, "skindetect name=timed", true);
}

void add_outputs() {
  const cv::Size size(1920, 1080);
  for (const auto& [column, input, tracker] :
       {std::tuple("2 hands with joints", Input{"", size},
                   std::string("handtracker engine=neural")),
        {"8 objects", {table_with(8), size}, photracker(8)}}) {
    for (const std::string output : {"trackoverlay", "trackjson", "tuioenc"})
      add_element("Outputs at 1080p/" + output + "/" + column, input,
                  tracker + " ! " + output + " name=timed", output == "trackoverlay");
  }
}

}  // namespace
}  // namespace tangible::bench

int main(int argc, char** argv) {
  using namespace tangible::bench;
  try {
    benchmark::Initialize(&argc, argv);
    if (argc != 2) throw std::invalid_argument("run tests/bench/run speed");
    models = argv[1];
    gst_init(nullptr, nullptr);
    cv::setNumThreads(0);  // or the stock calls' other threads would go uncounted
    add_sizes();
    add_counts();
    add_elements();
    add_outputs();
    benchmark::RunSpecifiedBenchmarks();
  } catch (const std::exception& error) {
    std::cerr << "speed: " << error.what() << '\n';
    return 1;
  }
}
