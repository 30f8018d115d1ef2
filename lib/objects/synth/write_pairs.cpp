// Writes training data to standard output without end, for the scripts in lib/models.

#include <iostream>

#include "objects/synth/training_pairs.hpp"

namespace tangible {
namespace {

template <class Record>
void write_record(const Record& record) {
  std::cout.write(reinterpret_cast<const char*>(&record), sizeof record);
}

template <class Pair>
void write_made_pairs(const Props& props, Random random) {
  Subject subject(props, random);
  for (int count = 0; count < 4; ++count) {
    static Pair pair;
    make_pair(subject, random, pair);
    write_record(pair);
  }
}

void write_mined_pairs(const Props& props, Random random) {
  run_trials(props, random, [](const Trial& trial) {
    if (trial.verdict == Trial::Verdict::unclear) return;
    static FlowPair pair;
    make_pair(trial, pair);
    write_record(pair);
  });
}

void write_evidence(const Props& props, Random random) {
  run_trials(props, random, [](const Trial& trial) {
    // Which of an object's poses is right is settled between them. The judge says if it is there.
    if (trial.verdict != Trial::Verdict::right && trial.verdict != Trial::Verdict::absent) return;
    if (!std::isfinite(trial.scored->log_odds)) return;
    write_record(trial.scored->evidence);
    write_record(trial.verdict == Trial::Verdict::right ? 1.0F : 0.0F);
  });
}

}  // namespace
}  // namespace tangible

int main(int argc, char** argv) try {
  using namespace tangible;
  const std::map<std::string, void (*)(const Props&, Random)> writers{
      {"descriptor", write_made_pairs<DescriptorPair>},
      {"flow", write_made_pairs<FlowPair>},
      {"mined", write_mined_pairs},
      {"evidence", write_evidence}};
  if (argc < 4 || !writers.contains(argv[1]))
    throw std::invalid_argument(
        "usage: write-pairs descriptor|flow|mined|evidence SEED PHOTO_FOLDER...");
  cv::setNumThreads(0);
  const std::uint64_t seed = std::stoull(argv[2]);
  const Props props(std::vector<std::filesystem::path>(argv + 3, argv + argc), 1000, Random(seed));
  for (std::uint64_t index = 0; std::cout; ++index) writers.at(argv[1])(props, Random(seed, index));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
