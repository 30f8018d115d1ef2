#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "detect/cascade.hpp"
#include "geometry/mesh.hpp"
#include "learn/network.hpp"

namespace tangible {

/// One enrolled object. Vectors are in its mesh's frame.
struct KnownObject {
  static constexpr std::size_t max_label_bytes = 256;

  struct Pointer {
    Vector3 tip;
    Vector3 direction;
  };

  /// The part of a training photo that shows the object, kept for when the model is trained again.
  struct Photo {
    struct Facts {
      std::array<float, 4> box;       ///< x, y, width, height
      std::array<float, 9> rotation;  ///< by columns, in a camera that looks straight at it
      std::array<float, 2> middle;
      float pixels_per_metre;  ///< 0 where the photo does not tell
    };

    std::string jpeg;
    Facts facts;
  };

  [[nodiscard]] bool has_mesh() const { return !mesh.triangles.empty(); }
  /// Not so for an object that was taught from cropped photos.
  [[nodiscard]] bool has_size() const { return shape.radius > 0; }
  /// The angle between two rotations. Turns about the symmetry axis count for nothing.
  [[nodiscard]] float angle_apart(const Matrix3& a, const Matrix3& b) const;

  std::string label;
  Mesh mesh;
  Shape shape;  ///< with no mesh, at most a radius
  std::optional<Vector3> symmetry_axis;
  std::optional<Pointer> pointer;
  std::vector<Photo> photos;
};

/// All that `tangible train-objects` learns. It needs no other file.
struct ObjectModel {
  /// Version 2 added the photos.
  static constexpr ModelFormat format{"objects", 2};
  static constexpr std::size_t max_objects = 256;

  /// Both throw FileError.
  static ObjectModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;

  std::vector<KnownObject> objects;
  acf::Cascade cascade;  ///< finds any of the objects
  Network network;       ///< see NetworkLayout
};

}  // namespace tangible
