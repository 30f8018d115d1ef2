#include "core/settings.hpp"

#include <glib.h>
#include <yaml-cpp/yaml.h>

#include <opencv2/core.hpp>
#include <sstream>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/json_file.hpp"
#include "core/text.hpp"

namespace tangible {
namespace {

using nlohmann::json;

constexpr std::size_t max_megabytes = 1;
constexpr int max_depth = 16;
constexpr int max_values = 500000;
constexpr int max_xml_tags = 400;  ///< OpenCV's reader has no limit to its depth

void require_shallow(int depth) {
  if (depth > max_depth) throw std::runtime_error("its values are nested too deeply");
}

void require_shallow(const json& value, int depth) {
  require_shallow(depth);
  if (!value.is_structured()) return;
  for (const json& item : value) require_shallow(item, depth + 1);
}

/// Aliases could make a small file huge, so the values are counted.
json json_of(const YAML::Node& node, int depth, int& count) {
  require_shallow(depth);
  if (++count > max_values) throw std::runtime_error("it has too many values");
  json value;
  if (node.IsScalar()) {
    const std::optional<double> number = parse_number(node.Scalar());
    bool flag = false;
    return number                                    ? json(*number)
           : YAML::convert<bool>::decode(node, flag) ? json(flag)
                                                     : json(node.Scalar());
  }
  for (const auto& item : node) {
    if (node.IsSequence()) {
      value.push_back(json_of(item, depth + 1, count));
    } else if (const std::string& key = item.first.Scalar(); value.contains(key)) {
      throw std::runtime_error("it has '" + key + "' twice");
    } else {
      value[key] = json_of(item.second, depth + 1, count);
    }
  }
  return value;
}

json json_of(const cv::FileNode& node, int depth) {
  require_shallow(depth);
  if (node.isString()) return node.string();
  if (node.isInt() || node.isReal()) return node.real();
  json value;
  for (const cv::FileNode& item : node)
    (node.isMap() ? value[item.name()] : value.emplace_back()) = json_of(item, depth + 1);
  return value;
}

json parse(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension());
  if (extension == ".yaml" || extension == ".yml") {
    int count = 0;
    return json_of(YAML::Load(read_text(path, max_megabytes)), 0, count);
  }
  if (extension == ".xml") {
    const std::string text = read_text(path, max_megabytes);
    if (std::ranges::count(text, '<') > max_xml_tags)
      throw std::runtime_error("it has too many tags");
    return json_of(cv::FileStorage(text, cv::FileStorage::MEMORY).root(), 0);
  }
  json value = read_json(path, max_megabytes);
  require_shallow(value, 0);
  return value;
}

bool matches(const std::string& pattern, const std::string& name) {
  return g_regex_match_simple(pattern.c_str(), name.c_str(), {}, {});
}

bool holds_quantity(const json& value) {
  if (value.is_structured()) return std::ranges::any_of(value, holds_quantity);
  return (value.is_number() && value != 0) || value == true;
}

}  // namespace

Settings Settings::read(const std::filesystem::path& path) {
  try {
    return {parse(path), path};
  } catch (const FileError&) {
    throw;
  } catch (const std::exception& error) {
    throw FileError(path, "cannot be read: " + trimmed(error.what()));
  }
}

Settings::Settings(const json& object, std::filesystem::path path) : path_(std::move(path)) {
  if (!object.is_object()) throw FileError(path_, "must hold names with their values");
  for (const auto& [name, value] : object.items()) {
    if (value.is_null() || name.starts_with('_')) continue;
    if (!entries_.emplace(plain(name), Entry{name, value}).second && !plain(name).empty())
      throw FileError(path_, "has '" + name + "' twice");
  }
}

std::string Settings::plain(const std::string& name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return !g_ascii_isalnum(letter); });
  return letters;
}

std::vector<json> Settings::take_all(const std::string& spellings) {
  std::vector<json> values;
  std::istringstream names(spellings);
  for (std::string name; names >> name;) {
    if (auto entry = entries_.extract(name)) values.push_back(std::move(entry.mapped().value));
  }
  return values;
}

std::optional<json> Settings::take(const std::string& spellings) {
  const std::vector<json> values = take_all(spellings);
  if (values.empty()) return std::nullopt;
  if (std::ranges::count(values, values[0]) != std::ssize(values)) {
    throw FileError(path_, "states '" + spellings.substr(0, spellings.find(' ')) +
                               "' twice, under other names and with other values");
  }
  return std::optional<json>(std::in_place, values[0]);
}

void Settings::refuse_others(const std::string& harmless, const std::string& known) const {
  const std::string remarks =
      "^(.*name|notes?|comments?|.*version|.*time|.*date|year|id|serial.*)$";
  for (const auto& [key, entry] : entries_) {
    const bool matters =
        holds_quantity(entry.value) ||
        (entry.value.is_string() && matches("unit|scale|axis|symm|lens|fish|distor", key));
    if (!matters || matches(remarks, key) || matches(harmless, key)) continue;
    throw FileError(path_, "has '" + entry.name + "', which is unknown and may matter. Use " +
                               known + ". To have it ignored, start its name with _");
  }
}

}  // namespace tangible
