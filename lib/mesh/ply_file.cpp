#include <sstream>

#include "core/text.hpp"
#include "mesh/mesh_source.hpp"

namespace tangible {
namespace {

constexpr const char* cut_short = "the file is cut short or damaged";

struct NumberType {
  template <class Number>
  static NumberType of() {
    return {sizeof(Number), std::is_floating_point_v<Number>,
            [](const char* bytes) -> double { return little_endian_at<Number>(bytes); }};
  }

  std::size_t size;
  bool is_real;
  double (*read)(const char*);
};

/// One property of all of an element's items.
struct Column {
  [[nodiscard]] std::span<const double> list(std::size_t item) const {
    return std::span(values).subspan(starts[item], starts[item + 1] - starts[item]);
  }

  std::string name;
  NumberType type;
  std::optional<NumberType> count_type;  ///< of a list
  std::vector<double> values{};
  std::vector<std::size_t> starts{0};  ///< of the lists
};

struct Element {
  [[nodiscard]] const Column* find(std::initializer_list<std::string> names,
                                   bool is_list = false) const {
    const auto found = std::ranges::find_if(columns, [&](const Column& column) {
      return column.count_type.has_value() == is_list && std::ranges::count(names, column.name) > 0;
    });
    return found != columns.end() ? &*found : nullptr;
  }

  std::string name;
  std::size_t count = 0;
  std::vector<Column> columns;
};

class Ply {
 public:
  explicit Ply(const MeshSource& source) : source_(&source), rest_(source.bytes) {
    read_header();
    for (Element& element : elements_) {
      for (std::size_t item = 0; item < element.count && !element.columns.empty(); ++item) {
        for (Column& column : element.columns) read_item(column);
      }
    }
  }

  [[nodiscard]] const Element& element(const std::string& name) const {
    static const Element none;
    const auto found = std::ranges::find(elements_, name, &Element::name);
    return found != elements_.end() ? *found : none;
  }

  std::vector<std::string> textures;

 private:
  [[nodiscard]] NumberType type_of(const std::string& name) const {
    if (name == "char" || name == "int8") return NumberType::of<std::int8_t>();
    if (name == "uchar" || name == "uint8") return NumberType::of<std::uint8_t>();
    if (name == "short" || name == "int16") return NumberType::of<std::int16_t>();
    if (name == "ushort" || name == "uint16") return NumberType::of<std::uint16_t>();
    if (name == "int" || name == "int32") return NumberType::of<std::int32_t>();
    if (name == "uint" || name == "uint32") return NumberType::of<std::uint32_t>();
    if (name == "float" || name == "float32") return NumberType::of<float>();
    source_->require(name == "double" || name == "float64", "a property has an unknown type");
    return NumberType::of<double>();
  }

  void read_header() {
    source_->require(lower_case(std::string(rest_.substr(0, 8))).find("ply") != std::string::npos,
                     "not a PLY file");
    for (std::string keyword; keyword != "end_header";) {
      const std::size_t end = rest_.find('\n');
      source_->require(end != std::string_view::npos, cut_short);
      std::istringstream words(std::string(rest_.substr(0, end)));
      rest_.remove_prefix(end + 1);
      const auto next = [&] {
        std::string word;
        words >> word;
        return lower_case(word);
      };
      keyword = next();
      if (keyword == "format") {
        format_ = next();
      } else if (keyword == "element") {
        elements_.emplace_back().name = next();
        source_->require(static_cast<bool>(words >> elements_.back().count), cut_short);
      } else if (keyword == "property" && !elements_.empty()) {
        const std::string first = next();
        const auto count_type = first == "list" ? std::optional(type_of(next())) : std::nullopt;
        const NumberType type = type_of(count_type ? next() : first);
        elements_.back().columns.push_back({next(), type, count_type});
      } else if (std::string name;
                 keyword == "comment" && next() == "texturefile" && std::getline(words, name)) {
        textures.push_back(name);
      }
    }
    source_->require(format_ == "ascii" || format_.starts_with("binary_"), cut_short);
  }

  void read_item(Column& column) {
    if (!column.count_type) return column.values.push_back(read_number(column.type));
    const double count = read_number(*column.count_type);
    source_->require(count >= 0 && count <= static_cast<double>(rest_.size()), cut_short);
    for (auto left = static_cast<std::size_t>(count); left > 0; --left)
      column.values.push_back(read_number(column.type));
    column.starts.push_back(column.values.size());
  }

  double read_number(const NumberType& type) {
    if (format_[0] == 'a') {
      constexpr const char* spaces = " \t\r\n";
      rest_.remove_prefix(std::min(rest_.find_first_not_of(spaces), rest_.size()));
      const std::string_view word = rest_.substr(0, rest_.find_first_of(spaces));
      rest_.remove_prefix(word.size());
      // Normals that are not numbers are common, and do no harm.
      const bool is_nan = word.find_first_of("nN") != std::string_view::npos;
      const std::optional<double> number = is_nan ? NAN : parse_number(std::string(word));
      if (!number) source_->refuse(cut_short);
      return *number;
    }
    source_->require(rest_.size() >= type.size, cut_short);
    std::array<char, sizeof(double)> bytes{};
    rest_.remove_prefix(rest_.copy(bytes.data(), type.size));
    if (format_ == std::string_view("binary_big_endian"))
      std::reverse(bytes.begin(), bytes.begin() + type.size);
    return type.read(bytes.data());
  }

  const MeshSource* source_;
  std::string_view rest_;
  std::string format_;
  std::vector<Element> elements_;
};

/// Those of an element's items, if it has any.
class Colours {
 public:
  explicit Colours(const Element& element) {
    for (const std::string name : {"red", "green", "blue"}) {
      if (const Column* column = element.find({name, name.substr(0, 1), "diffuse_" + name}))
        columns_.push_back(column);
    }
    if (columns_.size() < 3 || element.count == 0) return;
    double highest = 0;
    for (const Column* column : columns_) {
      const auto [least, most] = std::ranges::minmax(column->values);
      highest = std::max(highest, most);
      are_varied_ = are_varied_ || least != most;
    }
    gain_ = columns_[0]->type.is_real ? colour_gain_for(highest) : highest > 255 ? 1 / 257.0F : 1;
  }

  [[nodiscard]] bool are_varied() const { return are_varied_; }
  void paint(std::size_t item, Mesh::Vertex& vertex) const {
    for (int channel = 0; channel < 3 && gain_ > 0; ++channel)
      vertex.colour[channel] = gain_ * static_cast<float>(columns_[channel]->values[item]);
  }

 private:
  std::vector<const Column*> columns_;
  float gain_ = 0;
  bool are_varied_ = false;
};

}  // namespace

void read_ply(MeshSource& source) {
  const Ply ply(source);
  const Element& vertices = ply.element("vertex");
  const Element& faces = ply.element("face");
  const std::array places{vertices.find({"x"}), vertices.find({"y"}), vertices.find({"z"})};
  source.require(std::ranges::count(places, nullptr) == 0, "its vertices lack x, y or z");
  const Column* indices = faces.find({"vertex_indices", "vertex_index"}, true);
  const Column* us = vertices.find({"s", "u", "texture_u", "texture_s"});
  const Column* vs = vertices.find({"t", "v", "texture_v", "texture_t"});
  const Column* corner_uvs = faces.find({"texcoord"}, true);
  const Column* texture_numbers = faces.find({"texnumber"});
  const Colours vertex_colours(vertices);
  const Colours face_colours(faces);
  const auto index_among = [&](double index, std::size_t count) {
    source.require(index >= 0 && index < static_cast<double>(count),
                   "a face names a vertex or texture that is not there");
    return static_cast<std::size_t>(index);
  };

  std::vector<Mesh::Vertex> corners;
  for (std::size_t face = 0; indices != nullptr && face < faces.count; ++face) {
    const std::span<const double> list = indices->list(face);
    const auto uvs = corner_uvs != nullptr ? corner_uvs->list(face) : std::span<const double>();
    const bool has_own_uvs = uvs.size() == 2 * list.size();
    const double number = texture_numbers != nullptr ? texture_numbers->values[face] : 0;
    const bool textured = source.with_colours && !ply.textures.empty() && number >= 0 &&
                          (has_own_uvs || (us != nullptr && vs != nullptr));
    corners.assign(list.size(), {{}, MeshSource::plain_grey, {}});
    for (std::size_t corner = 0; corner < list.size(); ++corner) {
      const std::size_t index = index_among(list[corner], vertices.count);
      Mesh::Vertex& vertex = corners[corner];
      for (int axis = 0; axis < 3; ++axis)
        vertex.place[axis] = static_cast<float>(places[axis]->values[index]);
      vertex_colours.paint(index, vertex);
      if (!vertex_colours.are_varied()) face_colours.paint(face, vertex);
      if (!textured) continue;
      vertex.uv = {static_cast<float>(has_own_uvs ? uvs[2 * corner] : us->values[index]),
                   1 - static_cast<float>(has_own_uvs ? uvs[2 * corner + 1] : vs->values[index])};
      vertex.texture =
          source.add_texture_file(ply.textures[index_among(number, ply.textures.size())]);
    }
    source.add_polygon(corners);
  }
}

}  // namespace tangible
