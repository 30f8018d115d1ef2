#include "common/chain_bin.hpp"
#include "elements.hpp"

namespace tangible {

bool enrol_handtracker(GstPlugin* plugin) {
  static const ChainBin chain{
      {"handtracker", "Hand tracker", "Tracks hands, with their joints and gestures"},
      {{"macsflow", {}},
       {"skinseg", {}},
       {"shapepf", {}},
       {"acfdetect", {}},
       {"handpose", {{"engine", "auto"}, "models", "effort"}},
       {"afmfuse", {"max-hands"}},
       {"handgesture", {"post-messages"}}}};
  return chain.enrol(plugin);
}

}  // namespace tangible
