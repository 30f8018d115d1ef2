#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "detect/cascade.hpp"
#include "geometry/mesh.hpp"
#include "learn/network.hpp"
#include "objects/recognise/pose_sample.hpp"
#include "objects/search/enrolled_views.hpp"
#include "objects/symmetry.hpp"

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
  /// About which its shape is round: as stated, even if its pattern is not, or as found.
  [[nodiscard]] std::optional<Vector3> round_axis() const {
    return symmetry_axis ? symmetry_axis : symmetry.axis;
  }
  /// The angle between two rotations. Turns about a stated axis count for nothing, nor do
  /// symmetries.
  [[nodiscard]] float angle_apart(const Matrix3& a, const Matrix3& b) const {
    return symmetry_axis ? angle_between(a * *symmetry_axis, b * *symmetry_axis)
                         : symmetry.angle_apart(a, b);
  }
  /// Works out the symmetry and the views from the mesh and its shape, unless it has them.
  void enrol();

  std::string label;
  int number = -1;  ///< that it keeps for good, and TUIO calls its class; -1 until it is in a model
  Mesh mesh;
  Shape shape;                           ///< with no mesh, at most a radius
  std::optional<Vector3> symmetry_axis;  ///< as its description states it
  std::optional<Pointer> pointer;
  std::vector<Photo> photos;
  std::vector<PoseSample> pose_samples;  ///< of its photos, with a wavelet classifier
  Symmetry symmetry;
  EnrolledViews views;
};

/// The paper's way to know objects, trained on these objects. It needs no mesh.
struct Classifier {
  acf::Cascade cascade;      ///< finds any of the objects
  Network network;           ///< see NetworkLayout
  std::size_t object_count;  ///< it knows the model's first so many
};

/// All that `tangible train-objects` learns. It needs no other file.
struct ObjectModel {
  /// Version 2 added the photos. Version 3 added the numbers, symmetries, views and pose samples,
  /// and needs no classifier.
  static constexpr ModelFormat format{"objects", 3};
  static constexpr std::size_t max_objects = 256;

  /// Both throw FileError.
  static ObjectModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;

  /// Gives each object that has none the next number.
  void number_objects();

  [[nodiscard]] bool is_all_classified() const {
    return classifier && classifier->object_count == objects.size();
  }

  std::vector<KnownObject> objects;
  std::optional<Classifier> classifier;
  int next_number = 0;  ///< those of removed objects are not used again
};

}  // namespace tangible
