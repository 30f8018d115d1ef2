#include "hands/train/dataset.hpp"

#include <glib.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/json_file.hpp"
#include "core/text.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_label_megabytes = 512;

std::vector<fs::path> list_files(const fs::path& folder, const std::set<std::string>& extensions) {
  if (!fs::is_directory(folder)) throw FileError(folder, "no such folder");
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (!hidden && extensions.contains(lower_case(entry.path().extension())))
      files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// Of an image, as its labels state it. Some tools write 0 for unknown.
int side_of(double stated) { return stated > 0 && stated < 1e6 ? cvRound(stated) : 0; }

/// Tells which of a set's classes are hands.
class HandClasses {
 public:
  void add(const std::string& key, const std::string& name) {
    if (g_regex_match_simple("(^|[^a-z]|left|right)hands?([^a-z]|$)", lower_case(name).c_str(),
                             G_REGEX_RAW, {}))
      hands_.insert(key);
  }
  [[nodiscard]] bool is_hand(const std::string& key) const {
    return hands_.empty() || hands_.contains(key);
  }

  /// After each of YOLO's boxes, where they would pass for a polygon.
  bool have_key_points = false;

 private:
  std::set<std::string> hands_;
};

/// Boxes with the names of their classes, until it is known which of those are hands.
struct NamedBoxes {
  void hand_out(std::vector<LabelledImage>& images) const {
    HandClasses classes;
    for (const auto& [index, name, box] : list) classes.add(name, name);
    for (const auto& [index, name, box] : list) {
      if (classes.is_hand(name)) images[index].hands.push_back(box);
    }
  }

  std::vector<std::tuple<std::size_t, std::string, Box>> list;
};

/// COCO's own files are called instances_train2017.json, for images in ../train2017.
fs::path coco_image(const fs::path& file, const std::string& name) {
  const fs::path folder = file.parent_path();
  const std::string stem = file.stem();
  const std::string part = stem.substr(stem.rfind('_') + 1);
  for (const fs::path& place : {folder, folder / "images", folder / ".." / "images",
                                folder / ".." / part, folder / ".." / "images" / part}) {
    if (fs::exists(place / name)) return place / name;
  }
  throw FileError(file, "lists the image '" + name + "', which is not there");
}

std::vector<LabelledImage> read_coco(const nlohmann::json& coco, const fs::path& file) {
  try {
    const auto key = [](const nlohmann::json& id) {
      return id.is_string() ? id.get<std::string>() : std::to_string(id.get<long>());
    };
    const auto list = [&](const char* name) -> const nlohmann::json& {
      static const nlohmann::json none;
      return coco.contains(name) ? coco[name] : none;
    };
    HandClasses classes;
    // Roboflow lists the set's own name as the parent of its classes, and gives that no box.
    std::set<std::string> parents;
    for (const auto& category : list("categories")) {
      if (const auto parent = category.find("supercategory");
          parent != category.end() && parent->is_string() && *parent != category.at("name"))
        parents.insert(*parent);
    }
    std::set<std::string> used;
    for (const auto& label : list("annotations")) used.insert(key(label.at("category_id")));
    for (const auto& category : list("categories")) {
      if (used.contains(key(category.at("id"))) || !parents.contains(category.at("name")))
        classes.add(key(category.at("id")), category.at("name").get<std::string>());
    }
    std::map<std::string, LabelledImage> by_id;
    for (const auto& image : coco.at("images")) {
      const auto side = [&](const char* field) {
        return image.contains(field) && image[field].is_number() ? side_of(image[field]) : 0;
      };
      const LabelledImage entry{coco_image(file, portable_path(image.at("file_name"))),
                                {},
                                {},
                                false,
                                false,
                                {side("width"), side("height")}};
      if (!by_id.emplace(key(image.at("id")), entry).second)
        throw FileError(file, "two images have the id " + key(image["id"]));
    }
    for (const auto& label : coco.at("annotations")) {
      const auto image = by_id.find(key(label.at("image_id")));
      if (image == by_id.end())
        throw FileError(
            file, "a box belongs to image " + key(label["image_id"]) + ", which is not listed");
      if (!classes.is_hand(key(label.at("category_id")))) continue;
      const auto box = label.at("bbox").get<std::array<float, 4>>();
      if (label.value("iscrowd", 0.0F) != 0) {
        image->second.has_crowd = true;
      } else {
        image->second.hands.emplace_back(box[0], box[1], box[2], box[3]);
      }
    }
    std::vector<LabelledImage> images;
    images.reserve(by_id.size());
    for (auto& entry : by_id) images.push_back(std::move(entry.second));
    return images;
  } catch (const nlohmann::json::exception& error) {
    throw FileError(file, std::string("not a COCO file: ") + error.what());
  }
}

/// One image's shapes, as LabelMe saves them.
LabelledImage read_labelme(const nlohmann::json& labels, const fs::path& file, std::size_t index,
                           NamedBoxes& boxes) {
  try {
    for (const auto& shape : labels.at("shapes")) {
      const std::string type = shape.contains("shape_type") && shape["shape_type"].is_string()
                                   ? shape["shape_type"].get<std::string>()
                                   : "polygon";
      std::vector<Point> points;
      for (const auto& point : shape.at("points")) points.emplace_back(point.at(0), point.at(1));
      if (points.size() < 2 || type == "line" || type == "linestrip" || type == "points") continue;
      boxes.list.emplace_back(index, shape.at("label"),
                              type == "circle"
                                  ? square_around(points[0], 2 * length(points[1] - points[0]))
                                  : bounding_box(points));
    }
    LabelledImage image{};
    image.file = file.parent_path() / portable_path(labels.at("imagePath"));
    image.size = {side_of(labels.value("imageWidth", 0.0)),
                  side_of(labels.value("imageHeight", 0.0))};
    return image;
  } catch (const nlohmann::json::exception& error) {
    throw FileError(file, std::string("not a LabelMe file: ") + error.what());
  }
}

/// Finds an image's label file: beside it, or under `labels` or `Annotations` in place of `images`
/// or `JPEGImages`.
class LabelFinder {
 public:
  LabelFinder(const fs::path& folder, const std::string& extension) : folder_(folder) {
    for (const fs::path& file : list_files(folder, {extension})) files_[key(file)] = file;
  }
  [[nodiscard]] fs::path find(const fs::path& image) const {
    const auto found = files_.find(key(image));
    return found == files_.end() ? fs::path() : found->second;
  }

 private:
  [[nodiscard]] std::string key(const fs::path& file) const {
    static const std::set<std::string> containers{"images", "jpegimages", "labels", "annotations"};
    fs::path joined;
    const fs::path relative = file.lexically_relative(folder_).replace_extension();
    for (const fs::path& part : relative) {
      if (!containers.contains(lower_case(part))) joined /= part;
    }
    return joined;
  }

  fs::path folder_;
  std::map<std::string, fs::path> files_;
};

std::vector<LabelledImage> read_voc(const fs::path& folder) {
  const LabelFinder finder(folder, ".xml");
  std::vector<LabelledImage> images;
  NamedBoxes boxes;
  for (const fs::path& image : list_images(folder)) {
    const fs::path file = finder.find(image);
    if (file.empty()) continue;
    require_file(file, max_label_megabytes);
    pugi::xml_document document;
    if (const auto parsed = document.load_file(file.c_str()); !parsed)
      throw FileError(file, parsed.description());
    if (!document.child("annotation"))
      throw FileError(file, "not a VOC file: it has no <annotation>");
    for (const pugi::xml_node object : document.child("annotation").children("object")) {
      const auto edge = [&](const char* name) {
        const auto value = parse_number(object.child("bndbox").child_value(name));
        if (!value) throw FileError(file, std::string("<") + name + "> is missing or not a number");
        return static_cast<float>(*value);
      };
      boxes.list.emplace_back(
          images.size(), object.child_value("name"),
          Box(Point(edge("xmin"), edge("ymin")), Point(edge("xmax"), edge("ymax"))));
    }
    const pugi::xml_node size = document.child("annotation").child("size");
    images.emplace_back().file = image;
    images.back().size = {side_of(size.child("width").text().as_int()),
                          side_of(size.child("height").text().as_int())};
  }
  boxes.hand_out(images);
  return images;
}

std::istringstream open_text(const fs::path& file) {
  std::string text = read_text(file, max_label_megabytes);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return std::istringstream(text);
}

HandClasses read_yolo_classes(const fs::path& folder) {
  HandClasses classes;
  for (const fs::path& file : list_files(folder, {".yaml", ".yml", ".names", ".txt"})) {
    const std::string name = lower_case(file.filename());
    int index = 0;
    if (name == "classes.txt" || name.ends_with(".names")) {
      std::istringstream lines = open_text(file);
      for (std::string line; std::getline(lines >> std::ws, line);)
        classes.add(std::to_string(index++), line);
    } else if (!name.ends_with(".txt")) {
      try {
        const YAML::Node root = YAML::Load(read_text(file, 1));
        if (root["kpt_shape"]) classes.have_key_points = true;
        const YAML::Node names = root["names"];
        for (const auto& entry : names) {
          if (names.IsMap())
            classes.add(entry.first.as<std::string>(), entry.second.as<std::string>());
          else
            classes.add(std::to_string(index++), entry.as<std::string>());
        }
      } catch (const YAML::Exception& error) {
        throw FileError(file, error.what());
      }
    }
  }
  return classes;
}

std::vector<Box> read_yolo_boxes(const fs::path& file, const HandClasses& classes) {
  std::vector<Box> boxes;
  std::istringstream lines = open_text(file);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::istringstream fields(line);
    std::vector<float> values;
    for (std::string field; fields >> field;)
      values.push_back(static_cast<float>(parse_number(field).value_or(NAN)));
    if (values.empty()) continue;
    const auto is_share = [](float value) { return value > -0.5F && value < 1.5F; };
    if (classes.have_key_points) values.resize(std::min<std::size_t>(values.size(), 5));
    const bool is_polygon = values.size() > 5 && values.size() % 2 == 1;
    if ((values.size() != 5 && !is_polygon) || !(std::abs(values[0]) < 1e6F) ||
        !std::all_of(values.begin() + 1, values.end(), is_share)) {
      throw FileError(file, "line " + std::to_string(number) +
                                " is not 'class x y width height' or a class and a polygon, with "
                                "spaces between and shares of the image from 0 to 1");
    }
    if (!classes.is_hand(std::to_string(cvRound(values[0])))) continue;
    std::vector<Point> points;
    for (std::size_t at = 1; at < values.size(); at += 2)
      points.emplace_back(values[at], values[at + 1]);
    boxes.push_back(is_polygon ? bounding_box(points)
                               : box_around(points[0], {points[1].x, points[1].y}));
  }
  return boxes;
}

std::vector<LabelledImage> read_yolo(const fs::path& folder) {
  const LabelFinder finder(folder, ".txt");
  const HandClasses classes = read_yolo_classes(folder);
  std::vector<LabelledImage> images;
  for (const fs::path& image : list_images(folder)) {
    const fs::path file = finder.find(image);
    // By YOLO's convention, an image with no label file shows nothing.
    images.push_back(
        {image, {}, file.empty() ? std::vector<Box>() : read_yolo_boxes(file, classes), true});
  }
  return images;
}

std::vector<LabelledImage> read_any(const fs::path& path) {
  if (!fs::is_directory(path)) return read_coco(read_json(path, max_label_megabytes), path);
  if (auto images = read_voc(path); !images.empty()) return images;
  std::vector<LabelledImage> images;
  NamedBoxes boxes;
  for (const fs::path& file : list_files(path, {".json"})) {
    const nlohmann::json labels = read_json(file, max_label_megabytes);
    if (labels.contains("shapes")) {
      images.push_back(read_labelme(labels, file, images.size(), boxes));
    } else if (labels.contains("images") || labels.contains("annotations")) {
      std::ranges::move(read_coco(labels, file), std::back_inserter(images));
    }
  }
  boxes.hand_out(images);
  return images.empty() ? read_yolo(path) : images;
}

}  // namespace

std::vector<LabelledImage> read_dataset(const fs::path& path) {
  std::vector<LabelledImage> images = read_any(path);
  if (std::ranges::all_of(images, [](const LabelledImage& image) { return image.hands.empty(); })) {
    throw FileError(path, "no hand is labelled here in COCO, LabelMe, Pascal VOC or YOLO form");
  }
  for (LabelledImage& image : images) {
    const fs::path mask =
        image.file.parent_path() / "masks" / image.file.filename().replace_extension(".png");
    if (fs::exists(mask)) image.mask = mask;
  }
  return images;
}

std::vector<fs::path> list_images(const fs::path& folder) {
  auto images = list_files(folder, {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff"});
  std::erase_if(images,
                [](const fs::path& image) { return image.parent_path().filename() == "masks"; });
  if (images.empty()) throw FileError(folder, "holds no images");
  return images;
}

}  // namespace tangible
