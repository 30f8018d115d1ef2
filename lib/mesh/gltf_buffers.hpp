#pragma once

#include <nlohmann/json.hpp>

#include "mesh/mesh_source.hpp"

namespace tangible {

/// A glTF file's description, and the numbers and bytes that it points to. Nothing is read without
/// a check of its bounds. Throws FileError, and what nlohmann::json does.
class GltfBuffers {
 public:
  /// The source must outlive this.
  explicit GltfBuffers(const MeshSource& source);

  [[nodiscard]] const nlohmann::json& root() const { return root_; }
  /// The entry of a list in the root, such as "nodes", that `index` names.
  [[nodiscard]] const nlohmann::json& item(const char* list, const nlohmann::json& index) const;
  /// The first `width` numbers of each of an accessor's elements, a row for each.
  cv::Mat1d numbers(const nlohmann::json& accessor_index, int width);
  /// The bytes of an image's file.
  std::string image(const nlohmann::json& image_index);

 private:
  [[nodiscard]] std::string bytes_at(const std::string& uri, bool is_paint) const;
  std::string_view stretch(const nlohmann::json& place);
  std::string_view view(const nlohmann::json& index);
  std::string decompressed(const nlohmann::json& compression);

  const MeshSource* source_;
  nlohmann::json root_;
  std::string_view binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_views_;
  std::size_t unpacked_size_ = 0;
};

}  // namespace tangible
