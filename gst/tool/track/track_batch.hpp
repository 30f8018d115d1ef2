#pragma once

#include "tool/track/track_job.hpp"

namespace tangible {

struct TrackBatch {
  /// Tracks every input, also after one has failed. Throws at the end if any did.
  void run() const;

  std::vector<std::string> inputs;
  /// Folders, or file names in which {name} stands for the input's.
  std::vector<std::string> outputs;
  std::string format = "jsonl";  ///< the ending for files in a folder
  unsigned jobs = 1;
  TrackSettings settings;
};

}  // namespace tangible
