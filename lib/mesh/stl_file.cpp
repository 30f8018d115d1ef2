#include <sstream>

#include "core/text.hpp"
#include "mesh/mesh_source.hpp"

namespace tangible {
namespace {

constexpr std::size_t title_size = 80;
constexpr std::size_t header_size = title_size + 4;
constexpr std::size_t face_size = 50;

/// Magics names a colour in the title, and clears the top bit of a face that has its own. Other
/// programs set that bit, and put blue first.
std::array<float, 3> colour_of(unsigned bits, std::string_view title) {
  const auto part = [&](unsigned index) { return (bits >> 5 * index & 31U) * 255.0F / 31; };
  const bool top_bit = bits >> 15U != 0;
  constexpr std::string_view mark = "COLOR=";
  const std::size_t stated = title.substr(0, title_size - 3).find(mark);
  if (stated == std::string_view::npos)
    return top_bit ? std::array{part(2), part(1), part(0)} : MeshSource::plain_grey;
  if (!top_bit && bits != 0) return {part(0), part(1), part(2)};
  const auto byte = [&](std::size_t index) -> float {
    return static_cast<std::uint8_t>(title[stated + mark.size() + index]);
  };
  return {byte(0), byte(1), byte(2)};
}

void read_binary(std::size_t faces, MeshSource& source) {
  const std::string_view title = std::string_view(source.bytes).substr(0, title_size);
  for (std::size_t face = 0; face < faces; ++face) {
    const char* record = &source.bytes[header_size + face * face_size];
    std::array<Mesh::Vertex, 3> corners{};
    for (Mesh::Vertex& corner : corners) {
      record += sizeof corner.place;  // the normal comes first
      corner.place = little_endian_at<std::array<float, 3>>(record);
    }
    const auto colour =
        colour_of(little_endian_at<std::uint16_t>(record + sizeof(float) * 3), title);
    for (Mesh::Vertex& corner : corners) corner.colour = colour;
    source.add_polygon(corners);
  }
}

void read_text(MeshSource& source) {
  std::istringstream words(lower_case(source.bytes));
  std::vector<Mesh::Vertex> corners;
  bool ended = false;
  for (std::string word; words >> word;) {
    if (word.ends_with("solid")) {
      ended = word == "endsolid";
      std::getline(words, word);
    } else if (word == "endloop") {
      source.add_polygon(std::exchange(corners, {}));
    } else if (word == "vertex") {
      corners.push_back({{}, MeshSource::plain_grey, {}});
      for (float& value : corners.back().place)
        value = static_cast<float>(words >> word ? parse_number(word).value_or(NAN) : 0);
    }
  }
  source.require(ended, "the file is cut short, or is not an STL file");
}

}  // namespace

void read_stl(MeshSource& source) {
  const std::string& bytes = source.bytes;
  // A binary file's title may begin with "solid" too, but no text has so few faces there.
  const std::size_t faces =
      bytes.size() >= header_size ? little_endian_at<std::uint32_t>(&bytes[title_size]) : 0;
  const bool is_whole = faces > 0 && bytes.size() >= header_size + faces * face_size;
  return is_whole ? read_binary(faces, source) : read_text(source);
}

}  // namespace tangible
