// Fails if a tracker's memory grows, or its accuracy falls, over many frames or restarts.
// Usage: soak frames|restarts COUNT SCENE STAGES

#include <malloc.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <opencv2/core.hpp>

#include "bench/footage.hpp"

namespace tangible::bench {
namespace {

constexpr double most_growth_megabytes = 2;
constexpr double least_f1 = 0.9;
constexpr double f1_tolerance = 0.01;

double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(getpagesize()) / 1e6;
}

/// For restarts, which free and make all the models: the resident size then varies with where the
/// allocator puts them.
double allocated_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// Follows a size from the end of a warm-up.
class MemoryWatch {
 public:
  void look(double megabytes) {
    if (first_ == 0) first_ = megabytes;
    growth_ = std::max(growth_, megabytes - first_);
  }

  [[nodiscard]] bool report() const {
    std::cout << "memory grew by " << growth_ << " MB after the warm-up\n";
    return growth_ <= most_growth_megabytes;
  }

 private:
  double first_ = 0;
  double growth_ = 0;
};

/// A report is right if its middle lies in a true box, and it is of that box's kind.
class Score {
 public:
  void add(const Tracked& found, const Tracked& truth) {
    add(found.hands, truth.hands, [](const auto&, const auto&) { return true; });
    add(found.objects, truth.objects, [](const TangibleObject& a, const TangibleObject& b) {
      constexpr double near_metres = 0.02;
      return std::strcmp(a.label, b.label) == 0 &&
             cv::norm(cv::Vec3d(a.pose.translation) - cv::Vec3d(b.pose.translation)) < near_metres;
    });
  }

  [[nodiscard]] double f1() const { return 2 * right_ / total_; }

 private:
  template <class Thing, class Alike>
  void add(const std::vector<Thing>& found, const std::vector<Thing>& truth, const Alike& alike) {
    const auto rect = [](const Thing& thing) {
      return cv::Rect2d(thing.box.x, thing.box.y, thing.box.width, thing.box.height);
    };
    total_ += static_cast<double>(found.size() + truth.size());
    right_ += static_cast<double>(std::ranges::count_if(truth, [&](const Thing& wanted) {
      return std::ranges::any_of(found, [&](const Thing& thing) {
        return rect(wanted).contains((rect(thing).tl() + rect(thing).br()) / 2) &&
               alike(thing, wanted);
      });
    }));
  }

  double right_ = 0;
  double total_ = 0;
};

std::string line_in(const Buffer& buffer) {
  std::string line(gst_buffer_get_size(buffer.get()), '\0');
  gst_buffer_extract(buffer.get(), 0, line.data(), line.size());
  return line;
}

bool survives_frames(long count, const Footage& footage, Stages& stages) {
  constexpr int parts = 50;
  MemoryWatch memory;
  std::vector<Score> scores(parts);
  for (long number = 0; number < count; ++number) {
    const long part = number * parts / count;
    const Tracked found(
        tangible_results_from_json(line_in(stages.pass(footage.frame(number))).c_str()));
    scores[part].add(found, results_on(footage.source_of(number)));
    if (part > 0 && number % 100 == 0) memory.look(resident_megabytes());
  }
  const double worst = std::ranges::min(scores, {}, &Score::f1).f1();
  std::cout << count << " frames in " << parts << " parts: F1 " << scores.front().f1()
            << " in the first, " << scores.back().f1() << " in the last, " << worst
            << " in the worst; ";
  return memory.report() && worst >= std::max(least_f1, scores.front().f1() - f1_tolerance);
}

bool survives_restarts(long count, const Footage& footage, Stages& stages) {
  const auto run = [&] {
    stages.restart();
    stages.pass(footage.frame(0));
    return line_in(stages.pass(footage.frame(1)));
  };
  const std::string first = run();
  MemoryWatch memory;
  long same = 0;
  for (long number = 0; number < count; ++number) {
    same += run() == first ? 1 : 0;
    if (number >= count / 20) memory.look(allocated_megabytes());
  }
  std::cout << same << " of " << count << " restarts give the first run's results; ";
  return memory.report() && same == count && first.find("\"id\"") != std::string::npos;
}

}  // namespace
}  // namespace tangible::bench

int main(int argc, char** argv) {
  using namespace tangible::bench;
  try {
    if (argc != 5) throw std::invalid_argument("run .ci/soak");
    gst_init(nullptr, nullptr);
    const bool restarts = argv[1] == std::string("restarts");
    const Footage footage = Footage::of(
        cv::format("tracktestsrc truth=true num-buffers=%d %s", restarts ? 2 : 450, argv[3]));
    Stages stages(std::string(argv[4]) + " ! trackoverlay ! trackjson", footage.caps);
    std::cout.precision(4);
    return (restarts ? survives_restarts : survives_frames)(std::stol(argv[2]), footage, stages)
               ? 0
               : 1;
  } catch (const std::exception& error) {
    std::cerr << "soak: " << error.what() << '\n';
    return 1;
  }
}
