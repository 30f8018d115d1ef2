#include "common/chain_bin.hpp"
#include "elements.hpp"

namespace tangible {

bool enrol_photracker(GstPlugin* plugin) {
  static const ChainBin chain{
      {"photracker", "Object tracker", "Tracks enrolled objects in six degrees of freedom"},
      {{"framediffseg", {}},
       {"phorecog", {"model", "stills"}},
       {"phopose", {"camera", "refine", "pointer-reach", "post-messages"}}}};
  return chain.enrol(plugin);
}

}  // namespace tangible
