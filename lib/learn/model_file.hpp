#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace tangible {

/// What a model file holds, and the newest version of that which this build writes and reads.
struct ModelFormat {
  const char* kind;
  unsigned version;
};

/// Named arrays in a versioned, checksummed file. Every fault is thrown as a FileError.
class ModelFile {
 public:
  static constexpr std::size_t max_megabytes = 512;

  static ModelFile load(const std::filesystem::path& path, ModelFormat format);
  /// Refuses a place that cannot be written, or that holds anything but such a model.
  static void require_savable(const std::filesystem::path& path, ModelFormat format);
  void save(const std::filesystem::path& path, ModelFormat format) const;

  template <class Item>
  void put(const std::string& name, const std::vector<Item>& items) {
    static_assert(std::is_trivially_copyable_v<Item> && std::endian::native == std::endian::little);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
    arrays_[name].assign(bytes, bytes + items.size() * sizeof(Item));
  }

  [[nodiscard]] bool has(const std::string& name) const { return arrays_.contains(name); }

  /// Never empty.
  template <class Item>
  [[nodiscard]] std::vector<Item> get(const std::string& name) const {
    const auto found = arrays_.find(name);
    require(found != arrays_.end() && !found->second.empty() &&
                found->second.size() % sizeof(Item) == 0,
            name);
    std::vector<Item> items(found->second.size() / sizeof(Item));
    std::memcpy(items.data(), found->second.data(), found->second.size());
    return items;
  }

  /// Also checks that the values are finite and of a size that cannot overflow what uses them.
  [[nodiscard]] std::vector<float> get_floats(const std::string& name) const;

  /// Refuses the file, naming the array, unless `valid`.
  void require(bool valid, const std::string& name) const;

 private:
  [[nodiscard]] std::uint32_t checksum() const;

  std::filesystem::path path_;
  std::map<std::string, std::vector<std::uint8_t>> arrays_;
};

}  // namespace tangible
