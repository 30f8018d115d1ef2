#include "mesh/gltf_buffers.hpp"

#include <glib.h>
#include <meshoptimizer.h>

#include "core/files.hpp"

namespace tangible {
namespace {

using nlohmann::json;

constexpr const char* cut_short = "the file is cut short or damaged";
constexpr std::size_t max_bytes = MeshSource::max_megabytes << 20U;
constexpr int max_depth = 64;

struct ComponentType {
  template <class Number>
  static ComponentType of() {
    return {sizeof(Number), std::is_integral_v<Number> ? std::numeric_limits<Number>::max() : 1.0,
            [](const char* bytes) -> double { return little_endian_at<Number>(bytes); }};
  }

  std::size_t size;
  double unit;  ///< of a normalised one
  double (*read)(const char*);
};

/// 0 if it is absent. Sums and products of two cannot overflow.
std::size_t size_in(const json& object, const char* key) {
  const double size = object.value(key, 0.0);
  return size >= 0 && size < max_bytes ? static_cast<std::size_t>(size) : max_bytes;
}

}  // namespace

GltfBuffers::GltfBuffers(const MeshSource& source) : source_(&source) {
  std::string_view text = source.bytes;
  if (text.starts_with("glTF")) {
    std::string_view rest = text.substr(std::min<std::size_t>(12, text.size()));
    const auto next_chunk = [&] {
      source.require(rest.size() >= 8, cut_short);
      const std::size_t size = little_endian_at<std::uint32_t>(rest.data());
      source.require(size <= rest.size() - 8, cut_short);
      return std::exchange(rest, rest.substr(8 + size)).substr(8, size);
    };
    text = next_chunk();
    if (!rest.empty()) binary_chunk_ = next_chunk();
  }
  root_ = json::parse(text, [&](int depth, json::parse_event_t, json&) {
    source.require(depth < max_depth, "its values are nested too deeply");
    return true;
  });
}

const json& GltfBuffers::item(const char* list, const json& index) const {
  source_->require(index.is_number_unsigned(), cut_short);
  return root_.at(list).at(index.get<std::size_t>());
}

std::string GltfBuffers::bytes_at(const std::string& uri, bool is_paint) const {
  if (uri.starts_with("data:")) {
    std::string bytes = uri.substr(uri.find(',') + 1);
    gsize size = 0;
    if (std::strlen(bytes.c_str()) > 1) g_base64_decode_inplace(bytes.data(), &size);
    bytes.resize(size);
    return bytes;
  }
  g_autofree char* unescaped = g_uri_unescape_string(uri.c_str(), nullptr);
  const std::string name = unescaped != nullptr ? unescaped : uri;
  const auto file = is_paint ? source_->require_paint(name) : source_->find(name);
  if (file.empty()) source_->refuse("needs '" + name + "', which is not there");
  return read_file(file, MeshSource::max_megabytes);
}

std::string_view GltfBuffers::stretch(const json& place) {
  const json& index = place.at("buffer");
  const json& buffer = item("buffers", index);
  std::string_view whole = binary_chunk_;
  if (buffer.contains("uri")) {
    if (!buffers_.contains(index)) {
      unpacked_size_ += (buffers_[index] = bytes_at(buffer["uri"], false)).size();
      source_->require(unpacked_size_ < max_bytes, "its buffers hold more than 512 MB");
    }
    whole = buffers_[index];
  }
  const std::size_t offset = size_in(place, "byteOffset");
  const std::size_t size = size_in(place, "byteLength");
  source_->require(offset + size <= whole.size(), cut_short);
  return whole.substr(offset, size);
}

std::string_view GltfBuffers::view(const json& index) {
  const json& described = item("bufferViews", index);
  const json::json_pointer compression("/extensions/EXT_meshopt_compression");
  if (!described.contains(compression)) return stretch(described);
  if (!decompressed_views_.contains(index))
    decompressed_views_[index] = decompressed(described[compression]);
  return decompressed_views_[index];
}

std::string GltfBuffers::decompressed(const json& compression) {
  const std::string_view packed = stretch(compression);
  const std::size_t count = size_in(compression, "count");
  const std::size_t stride = size_in(compression, "byteStride");
  const std::string mode = compression.at("mode");
  const std::string filter = compression.value("filter", "NONE");
  const bool is_attribute = mode == "ATTRIBUTES";
  // The decoders assert these.
  const bool fits = is_attribute
                        ? stride > 0 && stride <= 256 && stride % 4 == 0
                        : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
  source_->require(fits && (filter == "NONE" || (is_attribute && filter == "EXPONENTIAL")),
                   cut_short);
  unpacked_size_ += count * stride;
  source_->require(unpacked_size_ < max_bytes, "its buffers hold more than 512 MB");
  std::string bytes(count * stride, '\0');
  auto* decode = meshopt_decodeVertexBuffer;
  if (!is_attribute) decode = meshopt_decodeIndexSequence;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  source_->require(
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) == 0,
      cut_short);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

cv::Mat1d GltfBuffers::numbers(const json& accessor_index, int width) {
  static const std::map<json, ComponentType> types{
      {5120, ComponentType::of<std::int8_t>()},   {5121, ComponentType::of<std::uint8_t>()},
      {5122, ComponentType::of<std::int16_t>()},  {5123, ComponentType::of<std::uint16_t>()},
      {5125, ComponentType::of<std::uint32_t>()}, {5126, ComponentType::of<float>()}};
  static const std::map<std::string, int> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}};
  const json& accessor = item("accessors", accessor_index);
  source_->require(!accessor.contains("sparse"), "sparse accessors cannot be read");
  const auto type = types.find(accessor.at("componentType"));
  const auto stored_width = widths.find(accessor.at("type"));
  source_->require(
      type != types.end() && stored_width != widths.end() && stored_width->second >= width,
      cut_short);
  const auto [size, unit, read] = type->second;
  const std::string_view bytes = view(accessor.at("bufferView"));
  const std::size_t stride =
      std::max(size_in(item("bufferViews", accessor["bufferView"]), "byteStride"),
               size * stored_width->second);
  const std::size_t offset = size_in(accessor, "byteOffset");
  const std::size_t count = size_in(accessor, "count");
  source_->require(count > 0 && offset + (count - 1) * stride + width * size <= bytes.size(),
                   cut_short);
  source_->require(count <= 3 * MeshSource::max_triangles,
                   "the mesh has more than 10 million triangles");
  const double divisor = accessor.value("normalized", false) ? unit : 1;
  cv::Mat1d values(static_cast<int>(count), width);
  for (int row = 0; row < values.rows; ++row) {
    for (int column = 0; column < width; ++column)
      values(row, column) = read(&bytes[offset + row * stride + column * size]) / divisor;
  }
  return values;
}

std::string GltfBuffers::image(const json& image_index) {
  const json& described = item("images", image_index);
  return described.contains("uri") ? bytes_at(described["uri"], true)
                                   : std::string(view(described.at("bufferView")));
}

}  // namespace tangible
