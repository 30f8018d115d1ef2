#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "geometry/mesh.hpp"
#include "objects/objects.hpp"

namespace tangible {

/// Which virtual mesh each object wears.
class Bindings {
 public:
  using Reader = std::function<Mesh(const std::filesystem::path&)>;

  /// Takes text such as "bus=hall.obj; mug=@tower; *=@buildings", in which a backslash makes the
  /// next character plain. Files that are bound already are not read again. If it throws, nothing
  /// has changed.
  void bind(const std::string& text, const Reader& read);

  /// Null if it wears none. "*" stands for all objects but pointers.
  [[nodiscard]] std::shared_ptr<const Mesh> mesh_of(const TrackedObject& object) const;

 private:
  using Choices = std::vector<std::shared_ptr<const Mesh>>;

  std::map<std::string, std::string> source_by_label_;
  std::map<std::string, Choices> meshes_by_source_;
};

}  // namespace tangible
