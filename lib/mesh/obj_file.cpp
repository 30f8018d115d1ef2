#include <tiny_obj_loader.h>

#include <functional>
#include <iterator>
#include <set>
#include <sstream>

#include "core/files.hpp"
#include "core/text.hpp"
#include "mesh/mesh_source.hpp"

namespace tangible {
namespace {

using LineEditor = std::function<void(const std::string& keyword, std::string& rest)>;

/// The library would split names at their spaces, and take what is no number for 0.
std::string tidied(std::string text, const MeshSource& source, const LineEditor& edit) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::ranges::replace(text, '\r', '\n');
  std::istringstream lines(text);
  std::string tidy;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    const std::string keyword = line.substr(0, line.find_first_of(" \t"));
    std::string rest = trimmed(line.substr(keyword.size()));
    if (keyword == "usemtl" || keyword == "newmtl") {
      std::ranges::replace_if(
          rest, [](char letter) { return letter == ' ' || letter == '\t'; }, '\1');
      rest.insert(0, 1, '\1');  // as it may be empty
    } else if (keyword == "v" || keyword == "vt" || keyword == "Kd" || keyword == "f") {
      rest.erase(std::min(rest.find('#'), rest.size()));
      std::ranges::replace(rest, ',', '.');
      if (rest.find_first_not_of("0123456789+-./eE \t") != std::string::npos)
        source.refuse("a line '" + keyword + "' holds something other than numbers");
    }
    edit(keyword, rest);
    tidy.append(keyword).append(" ").append(rest).append("\n");
  }
  return tidy;
}

/// `stated` is one name, which may have spaces, or several.
std::string materials_in(const std::string& stated, const MeshSource& source) {
  std::vector<std::string> names{stated};
  if (source.find(stated).empty() && lower_case(stated).find(".mtl ") != std::string::npos) {
    std::istringstream words(stated);
    names.assign(std::istream_iterator<std::string>(words), {});
  }
  const auto start_grey = [](const std::string& keyword, std::string& rest) {
    if (keyword == "newmtl") rest += "\nKd 0.7 0.7 0.7";
  };
  std::string text;
  for (const std::string& name : names)
    text += tidied(read_file(source.require_paint(name), 16), source, start_grey);
  return text;
}

struct Obj {
  explicit Obj(const MeshSource& source) {
    std::set<std::string> libraries;
    std::istringstream text(
        tidied(source.bytes, source, [&](const std::string& keyword, std::string& rest) {
          if (keyword != "mtllib") return;
          if (source.with_colours && !rest.empty()) libraries.insert(rest);
          rest = "all";
        }));
    std::stringstream definitions;
    for (const std::string& library : libraries) definitions << materials_in(library, source);
    tinyobj::MaterialStreamReader reader(definitions);
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&lists, &shapes, &materials, &warnings, &errors, &text, &reader, true,
                          /*default_vcols_fallback=*/false))
      source.refuse("not a readable OBJ file: " + trimmed(errors));
    source.require(warnings.find("Vertex indices out of bounds") == std::string::npos &&
                       warnings.find("invalid vertex index") == std::string::npos,
                   "a face names a vertex that is not there");
  }

  tinyobj::attrib_t lists;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
};

}  // namespace

void read_obj(MeshSource& source) {
  const Obj obj(source);
  const auto& colours = obj.lists.colors;
  const float gain = colours.empty() ? 0 : colour_gain_for(std::ranges::max(colours));
  const auto item = [&](const std::vector<float>& list, int index, std::size_t size) {
    source.require(index >= 0 && index < std::ssize(list) / static_cast<int>(size),
                   "a face names a vertex that is not there");
    return &list[index * size];
  };
  const auto vertex_of = [&](const tinyobj::index_t& corner, const tinyobj::material_t* material) {
    Mesh::Vertex vertex{{}, MeshSource::plain_grey, {}};
    std::copy_n(item(obj.lists.vertices, corner.vertex_index, 3), 3, vertex.place.begin());
    Eigen::Map<Vector3> colour(vertex.colour.data());
    if (material != nullptr) {
      colour = Vector3(material->diffuse);
      colour *= colour_gain_for(colour.maxCoeff());
    }
    if (!colours.empty()) colour = Vector3(item(colours, corner.vertex_index, 3)) * gain;
    if (material == nullptr || material->diffuse_texname.empty() || corner.texcoord_index < 0)
      return vertex;
    const float* uv = item(obj.lists.texcoords, corner.texcoord_index, 2);
    const tinyobj::texture_option_t& option = material->diffuse_texopt;
    vertex.uv = {uv[0] * option.scale[0] + option.origin_offset[0],
                 1 - uv[1] * option.scale[1] - option.origin_offset[1]};
    vertex.texture = source.add_texture_file(material->diffuse_texname);
    return vertex;
  };
  for (const tinyobj::shape_t& shape : obj.shapes) {
    const std::vector<tinyobj::index_t>& corners = shape.mesh.indices;
    for (std::size_t face = 0; face < corners.size() / 3; ++face) {
      const int index = shape.mesh.material_ids.at(face);
      const auto* material = index >= 0 ? &obj.materials.at(index) : nullptr;
      source.add_polygon(std::array{vertex_of(corners[3 * face], material),
                                    vertex_of(corners[3 * face + 1], material),
                                    vertex_of(corners[3 * face + 2], material)});
    }
  }
}

}  // namespace tangible
