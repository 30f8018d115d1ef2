#include "hands/hand_elements.hpp"

#include "elements.hpp"

namespace tangible {

bool enrol_hand_elements(GstPlugin* plugin) {
  return enrol_macsflow(plugin) && enrol_skinseg(plugin) && enrol_shapepf(plugin) &&
         enrol_acfdetect(plugin) && enrol_handpose(plugin) && enrol_afmfuse(plugin) &&
         enrol_handgesture(plugin) && enrol_handtracker(plugin);
}

}  // namespace tangible
