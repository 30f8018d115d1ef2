#include "objects/augment/bindings.hpp"

#include "objects/augment/buildings.hpp"

namespace tangible {
namespace {

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::map<std::string, std::string> parse(const std::string& text) {
  std::vector<std::vector<std::string>> entries{{""}};
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == ';') {
      entries.push_back({""});
    } else if (text[index] == '=' && entries.back().size() == 1) {
      entries.back().emplace_back();
    } else {
      if (text[index] == '\\' && index + 1 < text.size()) ++index;
      entries.back().back() += text[index];
    }
  }
  std::map<std::string, std::string> sources;
  for (const auto& entry : entries) {
    const std::string label = trimmed(entry[0]);
    if (entry.size() == 1 && label.empty()) continue;
    if (entry.size() == 1 || label.empty())
      throw std::invalid_argument("meshes: '" + trimmed(entry.back()) + "' is not LABEL=MESH");
    sources[label] = trimmed(entry[1]);
  }
  return sources;
}

}  // namespace

void Bindings::bind(const std::string& text, const Reader& read) {
  Bindings next;
  next.source_by_label_ = parse(text);
  for (const auto& [label, source] : next.source_by_label_) {
    Choices& choices = next.meshes_by_source_[source];
    if (source.empty() || !choices.empty()) continue;
    if (meshes_by_source_.contains(source)) {
      choices = meshes_by_source_.at(source);
    } else if (source[0] != '@') {
      choices = {std::make_shared<Mesh>(read(source))};
    } else {
      for (const std::string_view name : building_names) {
        if (source == "@buildings" || source.substr(1) == name)
          choices.push_back(std::make_shared<Mesh>(make_building(name)));
      }
    }
    if (choices.empty()) {
      throw std::invalid_argument("meshes: '" + source +
                                  "' is not @house, @offices, @tower or @buildings");
    }
  }
  *this = std::move(next);
}

std::shared_ptr<const Mesh> Bindings::mesh_of(const TrackedObject& object) const {
  auto bound = source_by_label_.find(object.label);
  if (bound == source_by_label_.end() && !object.ray) bound = source_by_label_.find("*");
  if (bound == source_by_label_.end() || bound->second.empty()) return nullptr;
  // By label, so that an object which leaves and returns wears the same.
  std::size_t pick = 0;
  for (const unsigned char letter : object.label) pick = (31 * pick + letter) % 1009;
  const Choices& choices = meshes_by_source_.at(bound->second);
  return choices[pick % choices.size()];
}

}  // namespace tangible
