#include "common/stage_order.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "common/element.hpp"

namespace tangible {
namespace {

using Order = std::vector<std::string_view>;
const std::array orders{
    Order{"macsflow", "skinseg", "shapepf", "acfdetect", "handpose", "afmfuse", "handgesture"},
    Order{"framediffseg", "phorecog", "phopose"}};

/// For each tracker, the place of the last of its stages that the frame has passed.
struct PassedStages {
  std::array<std::size_t, orders.size()> last{};
};

struct Position {
  std::size_t tracker;
  std::size_t place;
};

Position position_of(std::string_view stage) {
  for (std::size_t tracker = 0; tracker < orders.size(); ++tracker) {
    const Order& order = orders[tracker];
    if (const auto found = std::ranges::find(order, stage); found != order.end())
      return {tracker, static_cast<std::size_t>(found - order.begin())};
  }
  throw std::logic_error(std::string(stage) + " has no place in a tracker's order");
}

}  // namespace

void pass_stage(std::string_view stage, Results& results) {
  const auto* so_far = results.find<PassedStages>();
  PassedStages passed = so_far != nullptr ? *so_far : PassedStages();
  const auto [tracker, place] = position_of(stage);
  if (passed.last[tracker] > place)
    throw PipelineError(std::string(stage) + " must come before " +
                        std::string(orders[tracker][passed.last[tracker]]) + ". " +
                        order_advice(stage));
  passed.last[tracker] = place;
  results.attach(passed);
}

std::string order_advice(std::string_view stage) {
  std::string line;
  for (const std::string_view name : orders[position_of(stage).tracker])
    line.append(line.empty() ? "" : " ! ").append(name);
  return "The order is: " + line + ".";
}

}  // namespace tangible
