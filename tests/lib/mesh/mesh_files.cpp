#include <glib.h>

#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>

#include "core/file_error.hpp"
#include "core/random.hpp"
#include "geometry/rasteriser.hpp"
#include "mesh/mesh_file.hpp"
#include "support/test.hpp"

namespace tangible::test {

using nlohmann::json;
using Colour = std::array<float, 3>;

template <class Number>
static std::string bytes_from(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

static std::string corners() { return bytes_from<float>({0, 0, 0, 2, 0, 0, 0, 3, 0}); }

static std::string white_png() {
  std::vector<std::uint8_t> png;
  cv::imencode(".png", cv::Mat3b(2, 2, {255, 255, 255}), png);
  return bytes_from(png);
}

/// A triangle with two sets of texture coordinates.
static json gltf_description() {
  json root = json::parse(R"({"scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2159, 0, 1]}}],
    "textures": [{"source": 0}], "images": [{"bufferView": 1}], "buffers": [{}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"},
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2", "byteOffset": 12}]})");
  root["bufferViews"][1]["byteLength"] = white_png().size();
  return root;
}

static std::string glb_of(const json& root) {
  const auto chunk = [](const char* kind, const std::string& bytes) {
    return bytes_from<std::uint32_t>({static_cast<std::uint32_t>(bytes.size())}) +
           std::string(kind, 4) + bytes;
  };
  return "glTF" + bytes_from<std::uint32_t>({2, 0}) + chunk("JSON", root.dump()) +
         chunk("BIN", corners() + white_png());
}

/// The same orange triangle in each, by file name.
static std::map<std::string, std::string> triangle_files() {
  const std::string vertex =
      "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string face = "element face 1\nproperty list uchar int vertex_indices\n";
  const std::string colours = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  json text = gltf_description();
  const std::string buffer = corners();
  g_autofree char* encoded =
      g_base64_encode(reinterpret_cast<const guchar*>(buffer.data()), buffer.size());
  text["buffers"][0]["uri"] = std::string("data:application/octet-stream;base64,") + encoded;
  return {
      {"a.obj", "v 0 0 0 255 128 0\r\nv 2,0 0 0 255 128 0\r\nv 0 3 0 255 128 0\r\nf 1 2 -1\r\n"},
      {"text.ply", "ply\nformat ascii 1.0\n" + vertex + colours + face +
                       "end_header\n0 0 0 255 128 0\n2 0 0 255 128 0\n0 3 0 255 128 0\n3 0 1 2"},
      {"binary.PLY", "ply\nformat binary_little_endian 1.0\n" + vertex + face + colours +
                         "end_header\n" + corners() + "\3" + bytes_from<int>({0, 1, 2}) +
                         bytes_from<std::uint8_t>({255, 128, 0})},
      {"binary.stl", "solid" + std::string(75, ' ') + bytes_from<int>({1, 0, 0, 0}) + corners() +
                         bytes_from<std::uint16_t>({0xFE00})},
      {"text.stl",
       "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
       "vertex 0 3e0 0\nendloop\nendfacet\nendsolid"},
      {"a.gltf", text.dump()},
      {"a.glb", glb_of(gltf_description())}};
}

TEST(every_format_gives_the_same_triangle) {
  for (const auto& [name, bytes] : triangle_files()) {
    const Mesh mesh = import_mesh(file_with(name, bytes));
    ck_assert_msg(mesh.triangles.size() == 1 && mesh.bounds().sizes() == Vector3(2, 3, 0), "%s",
                  name.c_str());
    ck_assert(mesh.is_y_up == name.starts_with("a.gl"));
    const float error = (Vector3(mesh.vertices[0].colour.data()) - Vector3(255, 128, 0)).norm();
    ck_assert_msg(name == "text.stl" ? !mesh.has_colours() : error < 4, "%s", name.c_str());
  }
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
  for (const auto& [name, bytes] : triangle_files()) {
    // An OBJ file does not say how long it is.
    for (std::size_t size = 0; size < bytes.size() && name != "a.obj"; ++size) {
      const auto file = file_with(name, bytes.substr(0, size));
      ASSERT_CONTAINS(failure_of([&] { import_mesh(file); }), name + ": ");
    }
  }
}

TEST(a_damaged_file_gives_a_sound_mesh_or_a_refusal) {
  Random random(1);
  int refused = 0;
  for (const auto& [name, whole] : triangle_files()) {
    for (int round = 0; round < 300; ++round) {
      std::string bytes = whole;
      for (int count = 1 + random.below(3); count > 0; --count)
        bytes[random.below(bytes.size())] = random.pick(std::string("0129-e \n\xFF\x7F"));
      try {
        const Mesh mesh = import_mesh(file_with(name, bytes));
        ck_assert(std::ranges::max(mesh.triangles.at(0)) < mesh.vertices.size() &&
                  std::isfinite(mesh.radius()));
      } catch (const FileError&) {
        ++refused;
      }
    }
  }
  ck_assert_int_gt(refused, 500);
}

TEST(a_gltf_texture_has_its_factor_set_and_transform) {
  json root = gltf_description();
  root["nodes"][0]["scale"] = {2, 2, 2};
  root["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json::parse(
      R"({"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"scale": [0.25, 1], "offset": [0, 0.5]}}})");
  const Mesh mesh = import_mesh(file_with("a.glb", glb_of(root)));
  ck_assert(mesh.textures.at(0)(0, 0) == cv::Vec3b(255, 128, 0) && mesh.bounds().max().y() == 6);
  ck_assert(mesh.vertices[0].uv == (std::array{0.5F, 0.5F}));
  root["nodes"][1]["children"] = {0};
  ASSERT_CONTAINS(failure_of([&] { import_mesh(file_with("a.glb", glb_of(root))); }), "twice");
}

TEST(each_corner_of_a_ply_face_has_its_own_place_in_the_texture) {
  file_with("Textures/a b.png", white_png());
  const Mesh mesh = import_mesh(file_with(
      "a.ply",
      "ply\nformat ascii 1.0\ncomment TextureFile a b.png\nelement vertex 3\nproperty float x\n"
      "property float y\nproperty float z\nelement face 2\nproperty list uchar int vertex_indices\n"
      "property list uchar float texcoord\nend_header\n0 0 0\n1 0 0\n0 1 0\n"
      "3 0 1 2 6 0 0 1 0 0 1\n3 0 2 1 6 0.5 0.75 0 1 1 0\n"));
  ck_assert(mesh.vertices.size() == 4 && mesh.textures.size() == 1);
  ck_assert(mesh.vertices[mesh.triangles[1][0]].uv == (std::array{0.5F, 0.25F}));
}

TEST(names_of_materials_and_their_files_may_have_spaces) {
  file_with("my paints.mtl", "newmtl paint one\nKd 1 0 0\nnewmtl paint two\nKd 0 0 1\n");
  const Mesh mesh = import_mesh(file_with(
      "a.obj", "mtllib my paints.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint two\nf 1 2 3\n"));
  ck_assert(mesh.vertices[0].colour == (Colour{0, 0, 255}));
}

TEST(other_formats_are_refused_by_name) {
  ASSERT_CONTAINS(failure_of([] { import_mesh(file_with("a.3mf", "PK")); }),
                  "'.3mf' cannot be read");
}

TEST(awkward_files_look_like_the_plain_ones) {
  const auto awkward = real_data() / "awkward";
  const auto picture_of = [&](const std::string& file) {
    Mesh mesh = import_mesh(awkward / file);
    mesh.move(Eigen::Affine3f(Eigen::Scaling(0.06F / mesh.radius())));
    Rasteriser rasteriser;
    rasteriser.draw(
        mesh, {pose_of(rotation_by({2.5F, 0.4F, 0}), {0, 0, 0.5F}), 400, {64, 64}, {128, 128}});
    return rasteriser.shade({});
  };
  const auto assert_alike = [&](const std::string& file, const std::string& plain) {
    ck_assert_msg(cv::norm(picture_of(file), picture_of(plain), cv::NORM_L1) < 128 * 128, "%s",
                  file.c_str());
  };
  for (const char* file :
       {"right-glb/block.glb", "ply-face-uv/block.ply", "glb-webp/block.glb",
        "glb-uv-transform/block.glb", "glb-quantized/block.glb", "glb-meshopt/block.glb",
        "obj-tga-texture/block.obj", "obj-textures-subfolder/block.obj"})
    assert_alike(file, "right-obj/block.obj");
  for (const char* file : {"ply-face-colours/block.ply", "obj-colours-255/block.obj"})
    assert_alike(file, "right-colours/block.obj");
}

}  // namespace tangible::test
