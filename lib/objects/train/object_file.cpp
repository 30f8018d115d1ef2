#include "objects/train/object_file.hpp"

#include "core/file_error.hpp"
#include "core/settings.hpp"
#include "core/text.hpp"
#include "mesh/mesh_file.hpp"
#include "mesh/mesh_source.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// Where the vertices carry the colours, more of them must stay.
constexpr std::size_t textured_triangles = 3000;
constexpr std::size_t coloured_triangles = 12000;
/// With no units stated, a mesh between these could as well be in inches or centimetres.
constexpr float most_in_metres = 0.6F;
constexpr float least_in_millimetres = 40;

float metres_in(const json& stated, const fs::path& file) {
  static const std::map<std::string, std::string> words{
      {"metre", "m"},       {"meter", "m"},       {"centimetre", "cm"}, {"centimeter", "cm"},
      {"millimetre", "mm"}, {"millimeter", "mm"}, {"inch", "in"},       {"inche", "in"}};
  std::string name = Settings::plain(stated.dump());
  if (name.size() > 4 && name.ends_with('s')) name.pop_back();
  const auto units = metres_by_unit().find(words.contains(name) ? words.at(name) : name);
  if (units == metres_by_unit().end()) throw FileError(file, "'units' must be m, cm, mm or in");
  return units->second;
}

/// Returns the units that the file states, if any.
std::optional<float> read_description(const fs::path& file, KnownObject& object) {
  const auto vector = [&](const std::optional<json>& value) {
    if (!value || !value->is_array() || value->size() != 3 ||
        !std::ranges::all_of(*value, &json::is_number))
      throw FileError(file, "an axis, tip or direction must be a list of three numbers");
    return Vector3(value->get<std::array<float, 3>>().data());
  };
  const auto direction = [&](const std::optional<json>& value) -> Vector3 {
    if (!std::isnormal(vector(value).norm())) throw FileError(file, "a direction has no length");
    return vector(value).normalized();
  };
  Settings settings = Settings::read(file);
  if (const auto axis = settings.take("symmetryaxis symmetry axisofsymmetry"))
    object.symmetry_axis = direction(axis);
  if (const auto pointer = settings.take("pointer")) {
    Settings parts(*pointer, file);
    object.pointer = {vector(parts.take("tip")), direction(parts.take("direction dir"))};
    parts.refuse_others("^$", "tip and direction");
  }
  const auto units = settings.take("units unit lengthunit");
  settings.refuse_others("^(diameter|halfturnaxes|mass|weight)$",
                         "units, symmetry_axis and pointer");
  return units ? std::optional(metres_in(*units, file)) : std::nullopt;
}

/// The folder's `model.*`, or else all of its meshes.
std::vector<fs::path> main_meshes_in(const fs::path& folder) {
  for (const char* extension : {".obj", ".glb", ".gltf", ".ply", ".stl"}) {
    if (fs::path file = find_in(folder, std::string("model") + extension); !file.empty())
      return {file};
  }
  std::vector<fs::path> meshes;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (is_mesh_file(file) && !file.filename().string().starts_with('.')) meshes.push_back(file);
  }
  return meshes;
}

fs::path mesh_in(const fs::path& folder) {
  const std::vector<fs::path> meshes = main_meshes_in(folder);
  if (meshes.size() == 1) return meshes[0];
  throw FileError(folder, "holds no model.obj, .glb, .gltf, .ply or .stl");
}

/// The object.json beside the mesh, unless that is about another.
fs::path description_of(const fs::path& mesh) {
  const fs::path folder = fs::absolute(mesh).parent_path();
  fs::path description = find_in(folder, "object.json");
  if (description.empty()) return {};
  const std::vector<fs::path> meshes = main_meshes_in(folder);
  const auto same = std::ranges::count_if(meshes, [&](const fs::path& other) {
    return lower_case(other.stem()) == lower_case(mesh.stem());
  });
  if (same == std::ssize(meshes)) return description;
  if (same == 0) return {};
  throw FileError(description, "could be about any of the meshes beside it. Give '" +
                                   mesh.filename().string() + "' a folder of its own");
}

}  // namespace

const std::map<std::string, float>& metres_by_unit() {
  static const std::map<std::string, float> units{
      {"m", 1}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}};
  return units;
}

LoadedObject load_object(const fs::path& path, std::optional<float> metres_per_unit,
                         bool with_colours) {
  const bool is_folder = fs::is_directory(path);
  const fs::path file = is_folder ? mesh_in(path) : path;
  LoadedObject loaded;
  KnownObject& object = loaded.object;
  object.label = is_folder ? (fs::absolute(path) / "").lexically_normal().parent_path().filename()
                           : path.stem();
  object.mesh = import_mesh(file, with_colours);
  if (const fs::path description = description_of(file); !description.empty()) {
    if (const auto stated = read_description(description, object)) metres_per_unit = stated;
  }
  const bool coloured = std::ranges::any_of(object.mesh.vertices, [&](const Mesh::Vertex& vertex) {
    return vertex.colour != object.mesh.vertices[0].colour;
  });
  simplify(object.mesh, coloured ? coloured_triangles : textured_triangles);
  if (object.mesh.triangles.empty() || !(object.mesh.radius() > 0))
    throw FileError(file, "the mesh has no surface");

  const float across = 2 * object.mesh.radius();
  loaded.units_were_guessed = !metres_per_unit && across >= least_in_millimetres;
  const bool states_metres = lower_case(file.extension()).starts_with(".gl");
  if (!metres_per_unit && !states_metres && !loaded.units_were_guessed && across > most_in_metres) {
    throw FileError(file, cv::format("the mesh is %.3g units across. Are those metres, inches or "
                                     "centimetres? Say which with --units",
                                     across));
  }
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
