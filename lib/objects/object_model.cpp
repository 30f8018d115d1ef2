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
            {}};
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

KnownObject load_object(const ModelFile& file, const std::string& prefix) {
  KnownObject object;
  const auto label = file.get<char>(prefix + "label");
  object.label.assign(label.begin(), label.end());
  file.require(label.size() <= KnownObject::max_label_bytes &&
                   g_utf8_validate(label.data(), std::ssize(label), nullptr),
               prefix + "label");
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
  return object;
}

}  // namespace

float KnownObject::angle_apart(const Matrix3& a, const Matrix3& b) const {
  return symmetry_axis ? angle_between(a * *symmetry_axis, b * *symmetry_axis)
                       : turn_of(a * b.transpose()).norm();
}

ObjectModel ObjectModel::load(const std::filesystem::path& path) {
  const ModelFile file = ModelFile::load(path, format);
  ObjectModel model{{}, acf::Cascade::load(file), Network::load(file, "network")};
  for (std::string prefix;
       file.has((prefix = "object." + std::to_string(model.objects.size()) + ".") + "label");) {
    file.require(model.objects.size() < max_objects, "objects");
    model.objects.push_back(load_object(file, prefix));
  }
  const Network::Layer& first = model.network.layers.front();
  file.require(
      !model.objects.empty() && first.input_channels == 3 && first.input_side % 8 == 0 &&
          model.network.layers.back().shape.channels >= NetworkLayout(model.objects.size()).size(),
      "network");
  return model;
}

void ObjectModel::save(const std::filesystem::path& path) const {
  ModelFile file;
  cascade.save(file);
  network.save(file, "network");
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const KnownObject& object = objects[index];
    const std::string prefix = "object." + std::to_string(index) + ".";
    file.put(prefix + "label", std::vector(object.label.begin(), object.label.end()));
    if (object.has_mesh()) {
      save_mesh(object.mesh, prefix, file);
    } else {
      file.put(prefix + "radius", std::vector{object.shape.radius});
    }
    save_photos(object, prefix, file);
    if (object.symmetry_axis)
      file.put(prefix + "symmetry_axis", flattened({*object.symmetry_axis}));
    if (object.pointer)
      file.put(prefix + "pointer", flattened({object.pointer->tip, object.pointer->direction}));
  }
  file.save(path, format);
}

}  // namespace tangible
