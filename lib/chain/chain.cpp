#include "chain/chain.hpp"

#include <algorithm>

namespace tangible {
namespace {

void check_range(const Parameter& parameter, const Parameter::Value& value) {
  if (parameter.least == parameter.most) return;
  const double number =
      std::holds_alternative<int>(value) ? std::get<int>(value) : std::get<double>(value);
  if (!(number >= parameter.least && number <= parameter.most))
    throw std::invalid_argument(
        cv::format("%s must be from %g to %g", parameter.option, parameter.least, parameter.most));
}

std::vector<Parameter> options_of(Stage& stage) {
  Parameters parameters;
  stage.declare(parameters);
  std::erase_if(parameters.list, [](const Parameter& each) { return each.option == nullptr; });
  for (Parameter& parameter : parameters.list) parameter.initial = parameter.option_initial;
  return std::move(parameters.list);
}

}  // namespace

std::vector<Parameter> StageKind::options() const {
  std::vector<Parameter> options = options_of(*make());
  for (Parameter& option : options) option.assign = nullptr;
  return options;
}

std::vector<Parameter> ChainKind::options() const {
  std::vector<Parameter> all;
  for (const StageKind& stage : stages) {
    for (const Parameter& option : stage.options()) {
      if (std::ranges::count(all, std::string_view(option.name), &Parameter::name) == 0)
        all.push_back(option);
    }
  }
  return all;
}

Chain::Chain(const ChainKind& kind, const Options& options, const Host& host) {
  for (const StageKind& stage : kind.stages) {
    if (stage.role == StageKind::Role::optional) continue;
    for (const Parameter& option : options_of(*stages_.emplace_back(stage.make()))) {
      const auto given = options.find(option.option);
      const Parameter::Value& value = given != options.end() ? given->second : option.initial;
      check_range(option, value);
      option.assign(value);
    }
  }
  for (const std::unique_ptr<Stage>& stage : stages_) stage->begin_run(host);
}

}  // namespace tangible
