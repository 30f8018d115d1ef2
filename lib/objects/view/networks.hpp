#pragma once

#include <algorithm>
#include <array>

#include "learn/byte_network.hpp"

namespace tangible {

/// What the project has learned of objects in general. It is built into the library.
struct ObjectNetworks {
  /// A descriptor is this many real parts and then as many imaginary ones.
  static constexpr int descriptor_pairs = 32;
  static constexpr int descriptor_size = 2 * descriptor_pairs;
  static constexpr int word_count = 128;
  static constexpr int word_rolls = 24;

  /// The side of the square of pixels that a picture's descriptor depends on.
  static constexpr int picture_field = 39;

  static const ObjectNetworks& shipped();

  /// From the product of two descriptors: the log of how much likelier than by chance it is that
  /// they show the same thing. A covered cell must not speak much against its object, so this has a
  /// floor.
  [[nodiscard]] float evidence_of(float product) const {
    return std::min(std::max(product * unit - chance, -2.0F), 10.0F);
  }

  /// These two give a descriptor for each cell, of a picture and of a MeshImage.
  ByteNetwork picture;
  ByteNetwork view;
  float unit = 0;
  float chance = 0;
  /// Rolling a picture turns each pair of a descriptor by this many times the angle.
  std::array<int, descriptor_pairs> harmonics{};
  /// Typical descriptors, by roll and word. The largest product is the nearest.
  ByteWeights picture_words;
  ByteWeights view_words;
  /// Of all the above, so that descriptors from other networks are not mixed with theirs.
  std::uint32_t search_checksum = 0;

  /// These three compare a picture with a MeshImage closely. See Details and Comparer.
  ByteNetwork detail_picture;
  ByteNetwork detail_view;
  ByteNetwork flow;
};

}  // namespace tangible
