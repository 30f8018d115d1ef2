#include "gst/streams/scenes.hpp"

#include <nlohmann/json.hpp>

#include "lib/hands/installed_networks.hpp"
#include "support/test.hpp"

namespace tangible::test {

std::string TrackerKind::chain(std::size_t position, const std::string& between) const {
  std::string text;
  for (std::size_t index = 0; index <= stages.size(); ++index) {
    if (index == position) text += " ! " + between;
    if (index < stages.size()) text += " ! " + stages[index];
  }
  return text;
}

const std::vector<TrackerKind>& tracker_kinds() {
  static const std::vector<TrackerKind> kinds = [] {
    std::vector<TrackerKind> all{
        {"hands",
         "hands",
         {320, 240},
         {"macsflow", "skinseg", "shapepf", "acfdetect", "afmfuse", "handgesture"}},
        {"objects",
         "table",
         {800, 450},
         {"framediffseg", "phorecog model=\"" TANGIBLE_TOY_MODEL "\"", "phopose"}}};
    if (networks_are_installed()) {
      std::vector<std::string>& stages = all.emplace_back(all[0]).stages;
      stages.insert(std::ranges::find(stages, "afmfuse"), "handpose");
    }
    return all;
  }();
  return kinds;
}

Recording::Recording(const TrackerKind& kind, int frames, int rate, int seed) {
  static int count = 0;
  const std::string file = " location=" + (scratch_folder() / std::to_string(++count)).string();
  const auto [width, height] = std::pair(kind.size.width, kind.size.height);
  truth = outcome_of(
              kind,
              cv::format("tracktestsrc pattern=%s num-buffers=%d seed=%d truth=true ! "
                         "video/x-raw,format=I420,width=%d,height=%d,framerate=%d/"
                         "1,colorimetry=bt601 ! tee name=split ! queue ! filesink%s split. ! queue",
                         kind.pattern, frames, seed, width, height, rate, file.c_str()))
              .tracks;
  source = cv::format("filesrc%s ! rawvideoparse width=%d height=%d framerate=%d/1", file.c_str(),
                      width, height, rate);
}

Outcome outcome_of(const TrackerKind& kind, const std::string& description,
                   const std::function<void(Pipeline&)>& prepare,
                   const std::function<void(GstElement*)>& when_paused) {
  Pipeline pipeline(description + " ! trackjson ! fakesink name=output");
  Outcome outcome;
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) {
    const std::string line = bytes_of(buffer);
    const auto frame = nlohmann::json::parse(line);
    std::vector<Hand>& found = outcome.tracks.emplace_back();
    if (!frame.contains(kind.list)) return;
    ++outcome.frames_with_results;
    found = parse_hands(line, kind.list);
    for (Hand& each : found)
      each.box = Rescale({frame["width"], frame["height"]}, {1, 1})(each.box);
  });
  if (prepare) prepare(pipeline);
  outcome.failure = pipeline.run(when_paused);
  outcome.warnings = pipeline.warnings();
  return outcome;
}

double agreement_from(const Tracks& found, const Tracks& truth, std::size_t first,
                      std::size_t end) {
  if (end == 0) end = truth.size();
  ck_assert(first < end && end <= std::min(found.size(), truth.size()));
  return agreement({&found[first], &found[end - 1] + 1}, {&truth[first], &truth[end - 1] + 1});
}

void assert_right(const Outcome& outcome, const Tracks& truth, const std::string& context,
                  double least) {
  constexpr std::size_t starting_frames = 5;
  ck_assert_msg(outcome.failure.empty(), "%s: %s", context.c_str(), outcome.failure.c_str());
  const double score = agreement_from(outcome.tracks, truth, starting_frames);
  ck_assert_msg(score >= least, "%s: the agreement is %g", context.c_str(), score);
}

}  // namespace tangible::test
