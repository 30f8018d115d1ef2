#include <numeric>
#include <set>

#include "mesh/gltf_buffers.hpp"
#include "train/image_file.hpp"

namespace tangible {
namespace {

using nlohmann::json;

enum Mode { triangles = 4, strip = 5, fan = 6 };

/// Factors and vertices' colours are linear, and textures and meshes are in sRGB.
float srgb_of(float light) {
  return 255 * (light < 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F);
}

float light_of(float srgb) {
  return srgb < 10.3F ? srgb / 255 / 12.92F : std::pow((srgb / 255 + 0.055F) / 1.055F, 2.4F);
}

/// An empty object where there is none.
const json& part_of(const json& object, const char* way) {
  static const json empty = json::object();
  const json::json_pointer pointer(way);
  return object.contains(pointer) ? object[pointer] : empty;
}

Eigen::Affine3f transform_of(const json& node) {
  if (node.contains("matrix"))
    return Eigen::Affine3f(Eigen::Matrix4f(node["matrix"].get<std::array<float, 16>>().data()));
  return Eigen::Translation3f(Vector3(node.value("translation", std::array<float, 3>{}).data())) *
         Eigen::Quaternionf(node.value("rotation", std::array<float, 4>{0, 0, 0, 1}).data()) *
         Eigen::Scaling(Vector3(node.value("scale", std::array<float, 3>{1, 1, 1}).data()));
}

struct Paint {
  Vector3 factor = Vector3::Ones();
  int texture = -1;
  int uv_set = 0;
  Eigen::Affine2f uv_transform = Eigen::Affine2f::Identity();
};

class GltfReader {
 public:
  explicit GltfReader(MeshSource& source) : source_(&source), buffers_(source) {}

  void read_scene() {
    const json& root = buffers_.root();
    for (const json& extension : part_of(root, "/extensionsRequired")) require_support(extension);
    std::vector<std::pair<json, Eigen::Affine3f>> waiting;
    for (const json& node : buffers_.item("scenes", root.value("scene", json(0U))).at("nodes"))
      waiting.emplace_back(node, Eigen::Affine3f::Identity());
    std::set<json> visited;
    while (!waiting.empty()) {
      const auto [index, parent_to_scene] = waiting.back();
      waiting.pop_back();
      source_->require(visited.insert(index).second, "a node is in the scene twice");
      const json& node = buffers_.item("nodes", index);
      const Eigen::Affine3f to_scene = parent_to_scene * transform_of(node);
      for (const json& child : part_of(node, "/children")) waiting.emplace_back(child, to_scene);
      if (!node.contains("mesh")) continue;
      for (const json& primitive : buffers_.item("meshes", node["mesh"]).at("primitives"))
        add_primitive(primitive, to_scene);
    }
  }

 private:
  void require_support(const std::string& extension) const {
    static const std::set<std::string> supported{"KHR_mesh_quantization", "KHR_texture_transform",
                                                 "EXT_meshopt_compression", "EXT_texture_webp",
                                                 "KHR_lights_punctual"};
    if (supported.contains(extension) || extension.starts_with("KHR_materials_") ||
        (!source_->with_colours && extension.find("_texture_") != std::string::npos))
      return;
    source_->refuse("needs the extension " + extension +
                    ", which is not supported. Export it again without compression");
  }

  int tinted_texture(const json& index, const Vector3& factor) {
    const json& texture = buffers_.item("textures", index);
    const json& image =
        (texture.contains("source") ? texture : part_of(texture, "/extensions/EXT_texture_webp"))
            .at("source");
    const json key{image, factor.x(), factor.y(), factor.z()};
    if (textures_.contains(key)) return textures_[key];
    const int added = source_->add_texture(decode_texture(buffers_.image(image), source_->file));
    cv::Mat3b tones(1, 256);
    for (int value = 0; value < 256; ++value) {
      for (int channel = 0; channel < 3; ++channel)
        tones(value)[channel] = cv::saturate_cast<std::uint8_t>(
            srgb_of(std::clamp(light_of(value) * factor[channel], 0.0F, 1.0F)));
    }
    cv::LUT(source_->mesh.textures[added], tones, source_->mesh.textures[added]);
    return textures_[key] = added;
  }

  Paint paint_of(const json& primitive) {
    Paint paint;
    if (!source_->with_colours || !primitive.contains("material")) return paint;
    const json& material = buffers_.item("materials", primitive["material"]);
    const json& glossy = part_of(material, "/extensions/KHR_materials_pbrSpecularGlossiness");
    const json& surface = glossy.empty() ? part_of(material, "/pbrMetallicRoughness") : glossy;
    const std::string name = glossy.empty() ? "baseColor" : "diffuse";
    paint.factor = Vector3(surface.value(name + "Factor", std::array<float, 3>{1, 1, 1}).data());
    if (!surface.contains(name + "Texture")) return paint;
    const json& use = surface[name + "Texture"];
    const json& moved = part_of(use, "/extensions/KHR_texture_transform");
    paint.texture = tinted_texture(use.at("index"), paint.factor);
    paint.uv_set = moved.value("texCoord", use.value("texCoord", 0));
    paint.uv_transform =
        Eigen::Translation2f(
            Eigen::Vector2f(moved.value("offset", std::array<float, 2>{}).data())) *
        Eigen::Rotation2Df(-moved.value("rotation", 0.0F)) *
        Eigen::Scaling(Eigen::Vector2f(moved.value("scale", std::array<float, 2>{1, 1}).data()));
    return paint;
  }

  void add_primitive(const json& primitive, const Eigen::Affine3f& to_scene) {
    const int mode = primitive.value("mode", +triangles);
    if (mode < triangles) return;
    const Paint paint = paint_of(primitive);
    const auto attribute = [&](const std::string& name, int width) {
      const json& attributes = primitive.at("attributes");
      const cv::Mat1f values =
          attributes.contains(name) ? buffers_.numbers(attributes[name], width) : cv::Mat1d();
      // Many nodes could name one large list.
      source_->require((rows_read_ += values.rows) < 10 * MeshSource::max_triangles,
                       "the mesh has too many vertices");
      return values;
    };
    const cv::Mat1f places = attribute("POSITION", 3);
    const cv::Mat1f colours = attribute("COLOR_0", 3);
    const cv::Mat1f uvs = attribute("TEXCOORD_" + std::to_string(paint.uv_set), 2);
    cv::Mat1d indices(places.rows, 1);
    if (primitive.contains("indices")) {
      indices = buffers_.numbers(primitive["indices"], 1);
    } else if (!places.empty()) {
      std::iota(indices.begin(), indices.end(), 0);
    }
    const auto vertex_at = [&](int corner) {
      source_->require(indices(corner) >= 0 && indices(corner) < places.rows,
                       "a face names a vertex that is not there");
      const auto index = static_cast<int>(indices(corner));
      Mesh::Vertex vertex{};
      Eigen::Map<Vector3>(vertex.place.data()) = to_scene * Vector3(places[index]);
      for (int channel = 0; channel < 3; ++channel)
        vertex.colour[channel] =
            srgb_of(paint.factor[channel] * (index < colours.rows ? colours(index, channel) : 1));
      if (index >= uvs.rows) return vertex;
      Eigen::Map<Eigen::Vector2f>(vertex.uv.data()) =
          paint.uv_transform * Eigen::Vector2f(uvs[index]);
      vertex.texture = paint.texture;
      return vertex;
    };
    const bool mirrored = to_scene.linear().determinant() < 0;
    for (int last = 2; last < indices.rows; last += mode == triangles ? 3 : 1) {
      std::array corners{vertex_at(mode == fan ? 0 : last - 2), vertex_at(last - 1),
                         vertex_at(last)};
      if (mirrored != (mode == strip && last % 2 == 1)) std::swap(corners[0], corners[1]);
      source_->add_polygon(corners);
    }
  }

  MeshSource* source_;
  GltfBuffers buffers_;
  std::map<json, int> textures_;  ///< by image and factor
  std::size_t rows_read_ = 0;
};

}  // namespace

void read_gltf(MeshSource& source) {
  source.mesh.is_y_up = true;
  try {
    GltfReader(source).read_scene();
  } catch (const json::exception& error) {
    source.refuse(std::string("not a readable glTF file: ") + error.what());
  }
}

}  // namespace tangible
