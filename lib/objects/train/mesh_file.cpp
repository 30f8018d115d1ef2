#include "objects/train/mesh_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glib.h>
#include <meshoptimizer.h>

#include <assimp/Importer.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/json_file.hpp"
#include "core/text.hpp"
#include "train/image_file.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_mesh_megabytes = 512;
constexpr int max_texture_side = 512;
/// Where the vertices carry the colours, more of them must stay.
constexpr std::size_t textured_triangles = 3000;
constexpr std::size_t coloured_triangles = 12000;
constexpr float simplification_error = 0.002F;

/// The file of that name in any letter case, or an empty path.
fs::path find_in(const fs::path& folder, const std::string& name) {
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder)) {
    if (lower_case(entry.path().filename()) == lower_case(name)) return entry.path();
  }
  return {};
}

/// Exporters write paths of the machine that they ran on, where letter case may not have mattered.
fs::path locate(const fs::path& named, const fs::path& mesh_file) {
  std::error_code unreadable;
  if (fs::exists(named, unreadable)) return named;
  fs::path plain = portable_path(trimmed(named));
  if (fs::exists(plain, unreadable)) return plain;
  const fs::path beside = find_in(mesh_file.parent_path(), plain.filename());
  return beside.empty() ? plain : beside;
}

/// Assimp goes on in plain grey when a material file is missing, so its requests are watched.
class WatchedFiles : public Assimp::IOSystem {
 public:
  WatchedFiles(fs::path mesh_file, std::string& missing)
      : mesh_file_(std::move(mesh_file)), missing_(&missing) {}
  Assimp::IOStream* Open(const char* file, const char* mode) override {
    Assimp::IOStream* stream = files_.Open(locate(file, mesh_file_).c_str(), mode);
    if (stream != nullptr) missing_->clear();
    if (stream == nullptr && missing_->empty()) *missing_ = file;
    return stream;
  }
  bool Exists(const char* file) const override { return files_.Exists(file); }
  [[nodiscard]] char getOsSeparator() const override { return files_.getOsSeparator(); }
  void Close(Assimp::IOStream* stream) override { files_.Close(stream); }

 private:
  Assimp::DefaultIOSystem files_;  // final in Assimp 6
  fs::path mesh_file_;
  std::string* missing_;
};

cv::Mat3b load_texture(const aiScene& scene, const aiString& name, const fs::path& mesh_file) {
  cv::Mat bgr;
  if (const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str())) {
    if (embedded->mHeight == 0)
      bgr = cv::imdecode(cv::Mat(1, static_cast<int>(embedded->mWidth), CV_8U, embedded->pcData),
                         cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
    if (bgr.empty()) throw FileError(mesh_file, "an embedded texture cannot be decoded");
  } else {
    bgr = read_texture(locate(mesh_file.parent_path() / name.C_Str(), mesh_file));
  }
  cv::resize(bgr, bgr, {std::min(bgr.cols, max_texture_side), std::min(bgr.rows, max_texture_side)},
             0, 0, cv::INTER_AREA);
  cv::cvtColor(bgr, bgr, cv::COLOR_BGR2RGB);
  return bgr;
}

void append(const aiMesh& part, const aiColor3D& plain, int texture, Mesh& mesh) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (unsigned index = 0; index < part.mNumVertices; ++index) {
    const aiVector3D& place = part.mVertices[index];
    const aiColor4D colour =
        part.HasVertexColors(0) ? part.mColors[0][index] : aiColor4D(plain.r, plain.g, plain.b, 1);
    const aiVector3D uv = texture >= 0 ? part.mTextureCoords[0][index] : aiVector3D();
    mesh.vertices.push_back({{place.x, place.y, place.z},
                             {255 * colour.r, 255 * colour.g, 255 * colour.b},
                             {uv.x, 1 - uv.y},
                             texture});
  }
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices == 3)
      mesh.triangles.push_back(
          {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
  }
}

/// Returns the units that the file states, if any.
std::optional<float> read_description(const fs::path& file, KnownObject& object) {
  try {
    const nlohmann::json json = read_settings(file);
    const auto vector = [](const nlohmann::json& value) {
      return Vector3(value.get<std::array<float, 3>>().data());
    };
    const auto direction = [&](const nlohmann::json& value) -> Vector3 {
      if (!(vector(value).norm() > 1e-6F)) throw FileError(file, "a direction has no length");
      return vector(value).normalized();
    };
    if (json.contains("symmetry_axis")) object.symmetry_axis = direction(json["symmetry_axis"]);
    if (json.contains("pointer"))
      object.pointer = {vector(json["pointer"].at("tip")),
                        direction(json["pointer"].at("direction"))};
    if (!json.contains("units")) return std::nullopt;
    const auto units = metres_by_unit().find(lower_case(trimmed(json["units"])));
    if (units == metres_by_unit().end()) throw FileError(file, "'units' must be m, cm, mm or in");
    return units->second;
  } catch (const nlohmann::json::exception& error) {
    throw FileError(file, std::string("not an object description: ") + error.what());
  }
}

fs::path mesh_in(const fs::path& folder) {
  for (const char* extension : {".obj", ".glb", ".gltf", ".ply", ".stl"}) {
    if (fs::path file = find_in(folder, std::string("model") + extension); !file.empty())
      return file;
  }
  throw FileError(folder, "holds no model.obj, .glb, .gltf, .ply or .stl");
}

}  // namespace

const std::map<std::string, float>& metres_by_unit() {
  static const std::map<std::string, float> units{
      {"m", 1}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}};
  return units;
}

Mesh import_mesh(const fs::path& file) {
  require_file(file, max_mesh_megabytes);
  std::string missing;
  Assimp::Importer importer;
  importer.SetIOHandler(new WatchedFiles(file, missing));  // the importer owns it
  const aiScene* scene =
      importer.ReadFile(file, aiProcess_Triangulate | aiProcess_PreTransformVertices |
                                  aiProcess_ValidateDataStructure);
  if (scene == nullptr)
    throw FileError(file, std::string("not a readable mesh: ") + importer.GetErrorString());
  if (!missing.empty()) throw FileError(file, "needs '" + missing + "', which is not there");

  Mesh mesh;
  std::map<std::string, int> textures;
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
    const aiMaterial& material = *scene->mMaterials[part->mMaterialIndex];
    aiColor3D plain(0.7F);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, plain);
    int texture = -1;
    if (aiString name; part->HasTextureCoords(0) &&
                       material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
      const auto [entry, is_new] =
          textures.try_emplace(name.C_Str(), static_cast<int>(mesh.textures.size()));
      if (is_new) mesh.textures.push_back(load_texture(*scene, name, file));
      texture = entry->second;
    }
    append(*part, plain, texture, mesh);
  }
  const auto is_finite = [](const Mesh::Vertex& vertex) {
    return vertex.position().allFinite() && std::isfinite(vertex.uv[0] + vertex.uv[1]);
  };
  if (mesh.triangles.empty()) throw FileError(file, "the mesh has no triangles");
  if (!std::ranges::all_of(mesh.vertices, is_finite))
    throw FileError(file, "a vertex is not a number");
  return mesh;
}

void simplify(Mesh& mesh, std::size_t triangles) {
  constexpr std::size_t vertex_size = sizeof(Mesh::Vertex);
  std::uint32_t* indices = mesh.triangles[0].data();
  std::size_t index_count = 3 * mesh.triangles.size();
  std::vector<unsigned> remap(mesh.vertices.size());
  const std::size_t distinct = meshopt_generateVertexRemap(
      remap.data(), indices, index_count, mesh.vertices.data(), mesh.vertices.size(), vertex_size);
  meshopt_remapIndexBuffer(indices, indices, index_count, remap.data());
  meshopt_remapVertexBuffer(mesh.vertices.data(), mesh.vertices.data(), mesh.vertices.size(),
                            vertex_size, remap.data());

  const std::size_t wanted = std::min(index_count, 3 * triangles);
  index_count = meshopt_simplify(indices, indices, index_count, mesh.vertices[0].place.data(),
                                 distinct, vertex_size, wanted, simplification_error, 0, nullptr);
  mesh.vertices.resize(meshopt_optimizeVertexFetch(mesh.vertices.data(), indices, index_count,
                                                   mesh.vertices.data(), distinct, vertex_size));
  mesh.triangles.resize(index_count / 3);
}

LoadedObject load_object(const fs::path& path, std::optional<float> metres_per_unit) {
  const bool is_folder = fs::is_directory(path);
  const fs::path file = is_folder ? mesh_in(path) : path;
  LoadedObject loaded;
  KnownObject& object = loaded.object;
  object.label = is_folder ? (fs::absolute(path) / "").lexically_normal().parent_path().filename()
                           : path.stem();
  if (const fs::path description = is_folder ? find_in(path, "object.json") : "";
      !description.empty()) {
    if (const auto stated = read_description(description, object)) metres_per_unit = stated;
  }
  object.mesh = import_mesh(file);
  const bool coloured = std::ranges::any_of(object.mesh.vertices, [&](const Mesh::Vertex& vertex) {
    return vertex.colour != object.mesh.vertices[0].colour;
  });
  simplify(object.mesh, coloured ? coloured_triangles : textured_triangles);
  if (object.mesh.triangles.empty() || !(object.mesh.radius() > 0))
    throw FileError(file, "the mesh has no surface");

  const float across = 2 * object.mesh.radius();
  loaded.units_were_guessed = !metres_per_unit && across >= 40;
  const float scale = metres_per_unit.value_or(loaded.units_were_guessed ? 0.001F : 1);
  if (across * scale < 0.01F || across * scale > 1.5F) {
    throw FileError(file, cv::format("the mesh is %g units across, and an object must be from 1 cm "
                                     "to 1.5 m: say which units with --units",
                                     across));
  }
  object.mesh.move(Eigen::Affine3f(Eigen::Scaling(scale)));
  if (object.pointer) object.pointer->tip *= scale;
  object.shape = Shape::of(object.mesh);
  if (!(object.shape.breadth > 0)) throw FileError(file, "the mesh has no surface");
  return loaded;
}

}  // namespace tangible
