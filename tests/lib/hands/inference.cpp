#include "core/random.hpp"
#include "lib/hands/installed_networks.hpp"
#include "lib/hands/tiny_network.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(a_network_runs_at_any_size) {
  for (const cv::Size size : {cv::Size(4, 4), cv::Size(8, 2)}) {
    Inference network(LayerGraph::parse(tiny_network()), size);
    for (std::size_t index = 0; index < network.input().size(); ++index)
      network.input()[index] = index % 3;
    network.input()[0] = 8;  // the red of one pixel, so of one in four pools
    network.run();
    ASSERT_NEAR(network.output(0)[0], 3, 1e-5);
    ASSERT_NEAR(network.output(0)[1], 0, 1e-5);
  }
}

TEST(weights_that_do_not_fit_their_input_are_refused) {
  ASSERT_CONTAINS(failure_of([] {
                    Inference(LayerGraph::parse(tiny_network(2)), {4, 4});
                  }),
                  "do not fit");
}

TEST(a_damaged_network_is_refused_or_runs_but_never_crashes) {
  const std::string sound = tiny_network();
  ASSERT_CONTAINS(failure_of([&] { LayerGraph::parse(sound.substr(0, sound.size() / 2)); }),
                  "not a whole .tflite");
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string bytes = sound;
    for (int flip = 0; flip <= round % 3; ++flip)
      bytes[random.below(bytes.size())] = static_cast<char>(random.below(round % 2 == 0 ? 8 : 256));
    refused += failure_of([&] {
                 Inference(LayerGraph::parse(bytes), {4, 4}).run();
               }).empty()
                   ? 0
                   : 1;
  }
  ck_assert(refused > 1000 && refused < 5000);
}

/// The first, middle and last value of each output, as TensorFlow Lite 2.19 gives them.
static void assert_outputs(const LayerGraph& graph, int side,
                           const std::vector<cv::Vec3f>& wanted) {
  Inference network(graph, {side, side});
  for (std::size_t index = 0; index < network.input().size(); ++index)
    network.input()[index] = static_cast<float>(index % 677 % 251) / 250;
  network.run();
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const std::span<const float> output = network.output(index);
    ck_assert_double_lt(
        cv::norm(cv::Vec3f(output.front(), output[output.size() / 2], output.back()) -
                 wanted[index]),
        2e-3);
  }
}

TEST(the_hand_networks_give_what_tensorflow_lite_gives) {
  skip_without_networks();
  const PoseModels models = PoseModels::load(PoseModels::usual_folder());
  assert_outputs(models.palm, 192, {{4.6381F, 3.5884F, -24.9195F}, {-8.7284F, -7.467F, -14.2177F}});
  assert_outputs(models.landmarks, 224,
                 {{120.3587F, 74.682F, 1.0432F}, cv::Vec3f::all(0.0118F), cv::Vec3f::all(0.1882F)});
}

}  // namespace tangible::test
