#include "objects/view/network_bytes.hpp"

namespace tangible {

std::span<const std::uint8_t> shipped_network_bytes() {
  static constexpr std::uint8_t bytes[] = {
#include "models/object_networks.h"
  };
  return bytes;
}

}  // namespace tangible
