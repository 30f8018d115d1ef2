#include "tool/container_check.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <fstream>

namespace tangible {
namespace {

using Size = std::uint64_t;
using Header = std::array<char, 16>;

/// A box, element or chunk.
struct Part {
  Size header_size;
  std::optional<Size> body_size;  ///< unknown in a file that was streamed
  bool holds_parts = false;
  bool is_damaged = false;
};

Size big_endian(const Header& header, int first, int count) {
  Size number = 0;
  for (int at = first; at < first + count; ++at)
    number = number << 8U | static_cast<std::uint8_t>(header.at(at));
  return number;
}

std::string_view name_in(const Header& header, int first) { return {&header.at(first), 4}; }

/// None for anything but the media and their index, as cameras append what they like.
std::optional<Part> mp4_box(const Header& header, bool /*is_nested*/) {
  constexpr std::array<std::string_view, 12> known{"ftyp", "moov", "mdat", "moof", "free", "skip",
                                                   "wide", "uuid", "meta", "sidx", "styp", "mfra"};
  const bool is_long = big_endian(header, 0, 4) == 1;
  const Size size = is_long ? big_endian(header, 8, 8) : big_endian(header, 0, 4);
  const Size header_size = is_long ? 16 : 8;
  if (size < header_size || std::ranges::count(known, name_in(header, 4)) == 0) return std::nullopt;
  return Part{header_size, size - header_size};
}

std::optional<Part> matroska_element(const Header& header, bool is_nested) {
  constexpr Size start = 0x1A45DFA3;
  constexpr Size segment = 0x18538067;
  constexpr Size cluster = 0x1F43B675;
  const auto length_at = [&](int at) {
    return std::countl_zero(static_cast<std::uint8_t>(header.at(at))) + 1;
  };
  const int id_length = length_at(0);
  const Size id = big_endian(header, 0, std::min(id_length, 4));
  if (!is_nested && id != start && id != segment) return std::nullopt;
  if (id_length > 4 || length_at(id_length) > 8) return Part{0, 0, false, true};
  const int size_length = length_at(id_length);
  const Size unknown = (Size{1} << 7U * size_length) - 1;
  const Size size = big_endian(header, id_length, size_length) & unknown;
  return Part{static_cast<Size>(id_length + size_length),
              size == unknown ? std::nullopt : std::optional(size), id == segment || id == cluster};
}

std::optional<Part> avi_chunk(const Header& header, bool is_nested) {
  const std::string_view name = name_in(header, 0);
  if (!is_nested && name != "RIFF") return std::nullopt;
  const Size size = __builtin_bswap32(big_endian(header, 4, 4));
  if (name == "RIFF" || name == "LIST")
    return Part{12, size < 4 || size == UINT32_MAX ? std::nullopt : std::optional(size - 4), true};
  return Part{8, size + size % 2, false, !std::ranges::all_of(name, [](char letter) {
                return letter >= ' ' && letter < 127;
              })};
}

}  // namespace

std::optional<std::string> fault_of_container(const std::filesystem::path& video) {
  constexpr const char* cut_short = "the file is cut short";
  std::ifstream file(video, std::ios::binary | std::ios::ate);
  const Size file_size = std::max<std::streamoff>(file.tellg(), 0);
  const auto header_at = [&](Size place) {
    Header header{};
    file.clear();
    file.seekg(static_cast<std::streamoff>(place)).read(header.data(), header.size());
    return header;
  };
  for (const Size packet : {188, 192}) {  // the longer ones start with a time
    const auto is_synced = [&](Size index) {
      return header_at((index + 1) * packet - 188)[0] == 'G';
    };
    if (is_synced(0) && is_synced(1) && is_synced(2))
      return file_size % packet != 0 ? std::optional(cut_short) : std::nullopt;
  }

  const Header first = header_at(0);
  const auto read = name_in(first, 0) == "RIFF"               ? avi_chunk
                    : name_in(first, 0) == "\x1A\x45\xDF\xA3" ? matroska_element
                                                              : mp4_box;
  Size outer_end = 0;
  for (Size place = 0; place < file_size;) {
    const std::optional<Part> part = read(header_at(place), place < outer_end);
    if (!part) break;
    if (part->is_damaged) return "the file is damaged";
    const Size left = file_size - place;
    // One byte may be missing, which would only pad a chunk.
    if (part->body_size > left || part->header_size + part->body_size.value_or(0) > left + 1)
      return place < outer_end && outer_end < UINT64_MAX ? "the file is damaged" : cut_short;
    place += part->header_size;
    if (place > outer_end) outer_end = part->body_size ? place + *part->body_size : UINT64_MAX;
    if (!part->holds_parts) place += part->body_size.value_or(left);
  }
  return std::nullopt;
}

}  // namespace tangible
