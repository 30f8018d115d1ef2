#include "learn/network_trainer.hpp"
#include "learn/quantised_network.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

static Network small_network() {
  Network network = Network::shaped(8, 3, {{3, 2, 16}, {3, 1, 16}, {4, 1, 32}, {1, 1, 16}});
  Random random(1);
  network.randomise(random);
  return network;
}

static void fill_randomly(NetworkRunner& runner, int slot, Random random) {
  for (int y = 0; y < 8; ++y)
    std::generate_n(runner.input(slot).ptr<float>(y), 8 * 3, [&] { return random.normal(1); });
}

TEST(the_product_matches_opencv) {
  for (const int rows : {1, 5, 6, 13}) {
    cv::Mat left(rows, 21, CV_32F);
    cv::Mat right(21, 32, CV_32F);
    Random(rows).fill_normal(left, 0, 1);
    Random(0).fill_normal(right, 0, 1);
    for_each_instruction_set([&] {
      cv::Mat1f result(rows, 32, 1.0F);
      multiply_add({left.ptr<float>(), even_offsets(rows, 21), even_offsets(21, 1)},
                   {right.ptr<float>(), even_offsets(21, 32), even_offsets(32, 1)},
                   {result[0], even_offsets(rows, 32), even_offsets(32, 1)});
      ck_assert_double_le(cv::norm(result, cv::Mat(left * right) + 1, cv::NORM_INF), 1e-4);
    });
  }
}

TEST(the_quantised_network_answers_as_the_trained_one) {
  Network network = small_network();
  Random random(2);
  for (float& weight : network.layers.back().weights) weight = random.normal(0.3F);
  for (Network::Layer& layer : network.layers)
    std::ranges::generate(layer.biases, [&] { return random.normal(0.3F); });
  NetworkRunner runner(network, 1);
  fill_randomly(runner, 0, random);
  runner.forward(network, 1);
  for_each_instruction_set([&] {
    QuantisedNetwork quantised(network);
    runner.input(0).copyTo(quantised.input());
    quantised.run();
    for (int channel = 0; channel < 16; ++channel)
      ASSERT_NEAR(quantised.outputs(channel, 1)[0], runner.output(0)[channel], 0.04);
  });
}

TEST(the_largest_products_do_not_overflow) {
  Network network = Network::shaped(32, 3, {{32, 1, 16}});
  std::ranges::fill(network.layers[0].weights, 1);
  for_each_instruction_set([&] {
    QuantisedNetwork quantised(network);
    quantised.input() = cv::Vec3f::all(1);
    quantised.run();
    ASSERT_NEAR(quantised.outputs(0, 1)[0], 32 * 32 * 3, 30);
  });
}

TEST(gradients_match_finite_differences) {
  Network network = small_network();
  Random random(2);
  for (float& weight : network.layers.back().weights) weight = random.normal(0.3F);
  Network transposed = network;
  Network gradient = network;
  for (std::size_t index = 0; index < network.layers.size(); ++index) {
    Network::Layer& layer = network.layers[index];
    cv::transpose(
        cv::Mat1f(layer.fan_in(), layer.shape.channels, layer.weights.data()),
        cv::Mat1f(layer.shape.channels, layer.fan_in(), transposed.layers[index].weights.data()));
    std::ranges::fill(gradient.layers[index].weights, 0);
  }
  NetworkRunner runner(network, 2);
  const auto loss = [&] {
    runner.forward(network, 2);
    return runner.output(0)[0] + runner.output(1)[3];
  };
  for (int slot = 0; slot < 2; ++slot) fill_randomly(runner, slot, Random(slot));
  loss();
  runner.output_gradient(0)[0] = runner.output_gradient(1)[3] = 1;
  runner.backward(transposed, 2, gradient);

  for (std::size_t index = 0; index < network.layers.size(); ++index) {
    const auto& slopes = gradient.layers[index].weights;
    const auto steepest = std::ranges::max_element(slopes) - slopes.begin();
    network.layers[index].weights[steepest] += 1e-3F;
    const float above = loss();
    network.layers[index].weights[steepest] -= 1e-3F;
    ck_assert_float_gt(slopes[steepest], 0.1);
    ASSERT_NEAR((above - loss()) / 1e-3, slopes[steepest], 0.03 * slopes[steepest]);
  }
}

TEST(training_learns_a_function_of_the_input) {
  NetworkTrainer trainer(small_network());
  std::array<float, NetworkTrainer::batch_size> targets{};
  std::array<float, NetworkTrainer::batch_size> errors{};
  constexpr int steps = 1000;
  for (int step = 0; step < steps; ++step) {
    trainer.step({[&](int index, NetworkRunner& runner, int slot) {
                    fill_randomly(runner, slot, Random(step, index));
                    targets[index] = std::abs(runner.input(slot).ptr<float>(3)[7]);
                  },
                  [&](int index, auto output, auto gradient) {
                    errors[index] = gradient[0] = output[0] - targets[index];
                  }},
                 static_cast<float>(step) / steps);
  }
  ck_assert_double_lt(cv::norm(errors), 0.25 * cv::norm(targets));
}

}  // namespace tangible::test
