#include "common/stage_order.hpp"

#include <array>

#include "common/element.hpp"

namespace tangible {
namespace {

constexpr std::array<std::string_view, 2> orders{
    "macsflow ! skinseg ! shapepf ! acfdetect ! handpose ! afmfuse ! handgesture",
    "framediffseg ! phorecog ! phopose"};

/// For each tracker, the last of its stages that the frame has passed.
struct PassedStages {
  std::array<std::string_view, orders.size()> last;
};

std::size_t tracker_of(std::string_view stage) {
  return orders[0].find(stage) != std::string_view::npos ? 0 : 1;
}

}  // namespace

void pass_stage(std::string_view stage, Results& results) {
  const auto* so_far = results.find<PassedStages>();
  PassedStages passed = so_far != nullptr ? *so_far : PassedStages();
  const std::size_t tracker = tracker_of(stage);
  std::string_view& last = passed.last[tracker];
  if (orders[tracker].find(last) > orders[tracker].find(stage))
    throw PipelineError(std::string(stage) + " must come before " + std::string(last) + ". " +
                        order_advice(stage));
  last = stage;
  results.attach(passed);
}

std::string order_advice(std::string_view stage) {
  return "The order is: " + std::string(orders[tracker_of(stage)]) + ".";
}

}  // namespace tangible
