#pragma once

#include <cstdint>
#include <span>

namespace tangible {

/// The content of lib/models/objects.networks.
std::span<const std::uint8_t> shipped_network_bytes();

}  // namespace tangible
