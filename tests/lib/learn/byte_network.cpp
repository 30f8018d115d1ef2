#include "learn/byte_network.hpp"

#include <numeric>

#include "core/random.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

static ByteWeights random_weights(int depth, int columns, Random& random,
                                  std::vector<std::vector<std::int8_t>>& plain) {
  ByteWeights weights(depth, columns);
  plain.assign(columns, std::vector<std::int8_t>(depth));
  for (int column = 0; column < columns; ++column) {
    for (std::int8_t& weight : plain[column])
      weight = static_cast<std::int8_t>(random.below(127) - ByteWeights::largest);
    weights.set_column(column, plain[column], column);
  }
  return weights;
}

static std::vector<std::uint8_t> random_bytes(std::size_t count, Random& random) {
  std::vector<std::uint8_t> bytes(count);
  for (std::uint8_t& byte : bytes) byte = random.chance(0.3F) ? 255 : random.below(256);
  return bytes;
}

TEST(byte_products_are_exact_on_every_instruction_set) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const int depth = 4 * (1 + random.below(20));
    const int columns = 1 + random.below(130);
    std::vector<std::vector<std::int8_t>> plain;
    const ByteWeights weights = random_weights(depth, columns, random, plain);
    const auto bytes = random_bytes(2 * depth + 40, random);
    std::vector<int> starts(1 + random.below(20));
    for (int& start : starts) start = random.below(depth + 40);
    for_each_instruction_set([&] {
      std::vector<std::int32_t> sums(starts.size() * weights.columns);
      multiply({bytes.data(), starts}, weights, sums.data());
      bool exact = true;
      for (std::size_t row = 0; row < starts.size(); ++row) {
        for (int column = 0; column < columns; ++column) {
          exact = exact && sums[row * weights.columns + column] ==
                               std::inner_product(plain[column].begin(), plain[column].end(),
                                                  &bytes[starts[row]], column);
        }
      }
      ck_assert(exact);
    });
  }
}

TEST(some_outputs_of_a_byte_network_equal_those_of_a_whole_run) {
  Random random(2);
  for (const bool padded : {false, true}) {
    ByteNetwork network{{}, padded};
    std::vector<std::vector<std::int8_t>> plain;
    for (const auto& [kernel, stride, inputs] :
         {std::array{3, 2, 4}, {3, 1, 16}, {3, 2, 16}, {1, 1, 16}})
      network.layers.push_back({kernel, stride,
                                random_weights(kernel * kernel * inputs, 16, random, plain),
                                std::vector(16, 3e-3F)});
    const cv::Size size(41, 33);
    const auto pixels = random_bytes(4 * size.area(), random);
    ByteRunner whole(network);
    whole.take_input(pixels.data(), size);
    whole.run();
    const int width = padded ? 11 : 8;
    const std::array<cv::Point, 3> wanted{{{0, 0}, {5, 2}, {width - 1, 5}}};
    ByteRunner some(network);
    some.take_input(pixels.data(), size);
    some.run(wanted);
    for (std::size_t index = 0; index < wanted.size(); ++index)
      ck_assert(std::ranges::equal(some.output(index),
                                   whole.output(wanted[index].y * width + wanted[index].x)));
    ck_assert(!std::ranges::equal(some.output(0), some.output(1)));
  }
}

}  // namespace tangible::test
