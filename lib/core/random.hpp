#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <opencv2/core.hpp>

namespace tangible {

/// Seeded random numbers that are the same with every compiler, unlike <random>'s distributions.
class Random {
 public:
  /// Streams of one seed are independent, so that parallel jobs can each take their own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : generator_(scramble(scramble(seed) + stream)) {}

  float uniform(float low, float high) { return generator_.uniform(low, high); }
  float around_zero(float reach) { return uniform(-reach, reach); }
  float log_uniform(float low, float high) {
    return std::exp(uniform(std::log(low), std::log(high)));
  }
  float normal(float deviation) { return static_cast<float>(generator_.gaussian(deviation)); }
  bool chance(float probability) { return uniform(0, 1) < probability; }
  int below(std::size_t count) { return generator_.uniform(0, static_cast<int>(count)); }
  template <class Range>
  const auto& pick(const Range& range) {
    return range[below(std::size(range))];
  }
  void fill_normal(cv::Mat& values, float mean, float deviation) {
    generator_.fill(values, cv::RNG::NORMAL, cv::Scalar::all(mean), cv::Scalar::all(deviation));
  }

 private:
  // The generator's first values follow its seed closely, so near seeds must be spread out.
  static std::uint64_t scramble(std::uint64_t value) {
    for (int round = 0; round < 3; ++round) {
      value = (value + 1) * 0x9E3779B97F4A7C15ULL;
      value ^= value >> 29U;
    }
    return value;
  }

  cv::RNG generator_;
};

}  // namespace tangible
