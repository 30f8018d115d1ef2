#include "objects/object_model.hpp"

#include <glib.h>

#include "objects/recognise/recogniser.hpp"

namespace tangible {
namespace {

std::vector<float> flattened(const std::vector<Vector3>& vectors) {
  std::vector<float> values;
  for (const Vector3& vector : vectors) values.insert(values.end(), vector.begin(), vector.end());
  return values;
}

/// Empty if the array is absent.
std::vector<Vector3> load_vectors(const ModelFile& file, const std::string& name,
                                  std::size_t count) {
  if (!file.has(name)) return {};
  const auto values = file.get_floats(name);
  file.require(values.size() == 3 * count, name);
  std::vector<Vector3> vectors;
  for (std::size_t index = 0; index < values.size(); index += 3)
    vectors.emplace_back(&values[index]);
  return vectors;
}

void save_mesh(const Mesh& mesh, const std::string& prefix, ModelFile& file) {
  file.put(prefix + "vertices", mesh.vertices);
  file.put(prefix + "triangles", mesh.triangles);
  if (mesh.is_y_up) file.put(prefix + "y_up", std::vector{1});
  for (std::size_t index = 0; index < mesh.textures.size(); ++index) {
    const cv::Mat3b texture = mesh.textures[index].clone();
    const std::string name = prefix + "texture." + std::to_string(index);
    file.put(name + ".width", std::vector{texture.cols});
    file.put(name, std::vector(texture.datastart, texture.dataend));
  }
}

Mesh load_mesh(const ModelFile& file, const std::string& prefix) {
  Mesh mesh{file.get<Mesh::Vertex>(prefix + "vertices"),
            file.get<Mesh::Triangle>(prefix + "triangles"),
            {},
            file.has(prefix + "y_up")};
  for (std::string name;
       file.has(name = prefix + "texture." + std::to_string(mesh.textures.size()));) {
    auto bytes = file.get<std::uint8_t>(name);
    const std::ptrdiff_t width = file.get<int>(name + ".width")[0];
    file.require(width > 0 && std::ssize(bytes) % (3 * width) == 0, name);
    mesh.textures.emplace_back(cv::Mat(static_cast<int>(bytes.size() / 3 / width),
                                       static_cast<int>(width), CV_8UC3, bytes.data())
                                   .clone());
  }
  const auto is_sane = [](float value) { return std::abs(value) < 1e4F; };
  file.require(std::ranges::all_of(mesh.vertices,
                                   [&](const Mesh::Vertex& vertex) {
                                     return std::ranges::all_of(vertex.place, is_sane) &&
                                            std::ranges::all_of(vertex.colour, is_sane) &&
                                            std::ranges::all_of(vertex.uv, is_sane) &&
                                            vertex.texture < std::ssize(mesh.textures);
                                   }),
               prefix + "vertices");
  file.require(std::ranges::all_of(mesh.triangles,
                                   [&](const Mesh::Triangle& triangle) {
                                     return std::ranges::max(triangle) < mesh.vertices.size();
                                   }),
               prefix + "triangles");
  return mesh;
}

void save_photos(const KnownObject& object, const std::string& prefix, ModelFile& file) {
  for (std::size_t index = 0; index < object.photos.size(); ++index) {
    const auto& [jpeg, facts] = object.photos[index];
    const std::string name = prefix + "photo." + std::to_string(index);
    file.put(name, std::vector(jpeg.begin(), jpeg.end()));
    file.put(name + ".facts", std::vector{facts});
  }
}

std::vector<KnownObject::Photo> load_photos(const ModelFile& file, const std::string& prefix) {
  using Facts = KnownObject::Photo::Facts;
  std::vector<KnownObject::Photo> photos;
  for (std::string name; file.has(name = prefix + "photo." + std::to_string(photos.size()));) {
    const auto jpeg = file.get<char>(name);
    const Facts facts = file.get<Facts>(name + ".facts")[0];
    file.require(file.get_floats(name + ".facts").size() * sizeof(float) == sizeof(Facts) &&
                     facts.box[2] > 0 && facts.box[3] > 0 && facts.pixels_per_metre >= 0,
                 name);
    photos.push_back({{jpeg.begin(), jpeg.end()}, facts});
  }
  return photos;
}

void save_symmetry(const Symmetry& symmetry, const std::string& prefix, ModelFile& file) {
  file.put(prefix + "symmetry.centre", flattened({symmetry.centre}));
  if (symmetry.axis) file.put(prefix + "symmetry.axis", flattened({*symmetry.axis}));
  std::vector<Vector3> turns(symmetry.turns.size());
  std::ranges::transform(symmetry.turns, turns.begin(), turn_of);
  file.put(prefix + "symmetry.turns", flattened(turns));
}

Symmetry load_symmetry(const ModelFile& file, const std::string& prefix) {
  const std::string name = prefix + "symmetry.";
  const std::size_t count = file.get_floats(name + "turns").size() / 3;
  file.require(count <= Symmetry::most_turns && file.has(name + "centre"), name + "turns");
  Symmetry symmetry{load_vectors(file, name + "centre", 1)[0], {}, {}};
  for (const Vector3& axis : load_vectors(file, name + "axis", 1))
    symmetry.axis = axis.normalized();
  for (const Vector3& turn : load_vectors(file, name + "turns", count))
    symmetry.turns.push_back(rotation_by(turn));
  return symmetry;
}

KnownObject load_object(const ModelFile& file, const std::string& prefix) {
  KnownObject object;
  const auto label = file.get<char>(prefix + "label");
  object.label.assign(label.begin(), label.end());
  file.require(label.size() <= KnownObject::max_label_bytes &&
                   g_utf8_validate(label.data(), std::ssize(label), nullptr),
               prefix + "label");
  if (file.has(prefix + "number")) object.number = file.get<int>(prefix + "number")[0];
  if (file.has(prefix + "vertices")) {
    object.mesh = load_mesh(file, prefix);
    object.shape = Shape::of(object.mesh);
    file.require(object.shape.breadth > 0, prefix + "vertices");
  } else {
    object.shape.radius = file.get_floats(prefix + "radius")[0];
  }
  if (const auto axis = load_vectors(file, prefix + "symmetry_axis", 1); !axis.empty())
    object.symmetry_axis = axis[0];
  if (const auto ray = load_vectors(file, prefix + "pointer", 2); !ray.empty())
    object.pointer = {ray[0], ray[1]};
  object.photos = load_photos(file, prefix);
  if (const std::string name = prefix + "pose_samples"; file.has(name)) {
    object.pose_samples = file.get<PoseSample>(name);
    file.require(file.get_floats(name).size() * sizeof(float) % sizeof(PoseSample) == 0, name);
  }
  object.views = EnrolledViews::load(file, prefix);
  if (!object.views.views.empty()) {
    file.require(object.has_mesh(), prefix + "vertices");
    object.symmetry = load_symmetry(file, prefix);
  }
  return object;
}

std::optional<Classifier> load_classifier(const ModelFile& file, std::size_t objects) {
  const std::size_t count =
      file.has("classified") ? file.get<std::uint32_t>("classified")[0] : objects;
  file.require(count <= objects, "classified");
  if (count == 0) return std::nullopt;
  Classifier classifier{acf::Cascade::load(file), Network::load(file, "network"), count};
  const Network::Layer& first = classifier.network.layers.front();
  file.require(first.input_channels == 3 && first.input_side % 8 == 0 &&
                   classifier.network.layers.back().shape.channels >= NetworkLayout(count).size(),
               "network");
  return classifier;
}

}  // namespace

void KnownObject::enrol() {
  if (!has_mesh() || !views.views.empty()) return;
  symmetry = Symmetry::of(mesh, shape);
  views = EnrolledViews::of(mesh, shape, symmetry);
}

void ObjectModel::number_objects() {
  for (KnownObject& object : objects) {
    if (object.number < 0) object.number = next_number++;
  }
}

ObjectModel ObjectModel::load(const std::filesystem::path& path) {
  const ModelFile file = ModelFile::load(path, format);
  ObjectModel model;
  for (std::string prefix;
       file.has((prefix = "object." + std::to_string(model.objects.size()) + ".") + "label");) {
    file.require(model.objects.size() < max_objects, "objects");
    model.objects.push_back(load_object(file, prefix));
  }
  file.require(!model.objects.empty(), "objects");
  if (file.has("next_number")) model.next_number = file.get<int>("next_number")[0];
  file.require(model.next_number >= 0 && model.next_number < INT_MAX / 2, "next_number");
  model.number_objects();
  model.classifier = load_classifier(file, model.objects.size());
  const std::size_t classified = model.classifier ? model.classifier->object_count : 0;
  file.require(
      std::ranges::all_of(std::span(model.objects).subspan(classified), &KnownObject::has_mesh),
      "classified");
  // Earlier versions hold no views, and those of other networks are of no use.
  for (KnownObject& object : model.objects) object.enrol();
  return model;
}

void ObjectModel::save(const std::filesystem::path& path) const {
  ModelFile file;
  file.put("classified",
           std::vector{static_cast<std::uint32_t>(classifier ? classifier->object_count : 0)});
  file.put("next_number", std::vector{next_number});
  if (classifier) {
    classifier->cascade.save(file);
    classifier->network.save(file, "network");
  }
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const KnownObject& object = objects[index];
    const std::string prefix = "object." + std::to_string(index) + ".";
    file.put(prefix + "label", std::vector(object.label.begin(), object.label.end()));
    file.put(prefix + "number", std::vector{object.number});
    if (object.has_mesh()) {
      save_mesh(object.mesh, prefix, file);
      save_symmetry(object.symmetry, prefix, file);
      object.views.save(file, prefix);
    } else {
      file.put(prefix + "radius", std::vector{object.shape.radius});
    }
    save_photos(object, prefix, file);
    if (!object.pose_samples.empty()) file.put(prefix + "pose_samples", object.pose_samples);
    if (object.symmetry_axis)
      file.put(prefix + "symmetry_axis", flattened({*object.symmetry_axis}));
    if (object.pointer)
      file.put(prefix + "pointer", flattened({object.pointer->tip, object.pointer->direction}));
  }
  file.save(path, format);
}

}  // namespace tangible
