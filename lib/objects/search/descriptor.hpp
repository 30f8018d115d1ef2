#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "objects/view/networks.hpp"

namespace tangible {

/// What a network makes of one cell. Each value is stored plus 128.
using Descriptor = std::array<std::uint8_t, ObjectNetworks::descriptor_size>;

Descriptor rounded_descriptor(std::span<const float> values);
float squared_length(const Descriptor& descriptor);

/// A turn of the picture, by a whole number of steps.
struct Roll {
  static constexpr int steps = 4 * ObjectNetworks::word_rolls;
  static constexpr float step_angle = 2 * 3.14159265F / steps;

  /// Any number of steps, also negative.
  static const Roll& of(int step);
  [[nodiscard]] Descriptor apply(const Descriptor& descriptor) const;

  float cosine;
  float sine;
  /// Of the angle times each pair's harmonic.
  std::array<float, ObjectNetworks::descriptor_pairs> cosines;
  std::array<float, ObjectNetworks::descriptor_pairs> sines;
};

/// The product of each `view` descriptor, rolled, and its `picture` descriptor.
void match_descriptors(std::span<const Descriptor> view, const Roll& roll,
                       const Descriptor* const* picture, float* products);

/// The vocabulary's word that a descriptor is like, once that word is rolled.
struct Word {
  std::uint8_t word;
  std::uint8_t roll;  ///< in steps
};

/// Writes the `count` nearest words of each descriptor. `starts` are their offsets in bytes.
void nearest_words(const Descriptor* descriptors, std::span<const int> starts,
                   const ByteWeights& vocabulary, int count, std::vector<Word>& words);

/// The highest `count` of the sums, which are whole runs, each from another place in its run.
/// Writes their indices.
void highest_sums(std::span<const std::int32_t> sums, int count, int* indices);

}  // namespace tangible
