#include "learn/model_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "model_file_generated.h"

namespace tangible {

ModelFile ModelFile::load(const std::filesystem::path& path, ModelFormat format) {
  const std::string bytes = read_file(path, max_megabytes);
  constexpr std::size_t header_bytes = 8;
  if (bytes.size() < header_bytes || !schema::FileBufferHasIdentifier(bytes.data())) {
    throw FileError(path, "not a gst-tangible model");
  }
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  if (!schema::VerifyFileBuffer(verifier))
    throw FileError(path, "the model is cut short or damaged");

  const schema::File& stored = *schema::GetFile(bytes.data());
  if (stored.kind()->str() != format.kind) {
    throw FileError(path, std::string("not a model of ") + format.kind);
  }
  if (stored.version() > format.version) {
    throw FileError(path, "the model has format version " + std::to_string(stored.version()) +
                              " and needs a newer gst-tangible; this one reads up to version " +
                              std::to_string(format.version));
  }
  ModelFile file;
  file.path_ = path;
  std::size_t total = 0;
  for (const schema::Array* array : *stored.arrays()) {
    // Entries that share their bytes could otherwise unpack to far more than the file's size.
    total += array->bytes()->size() + array->name()->size();
    file.require(total <= bytes.size(), "arrays");
    file.arrays_[array->name()->str()].assign(array->bytes()->data(),
                                              array->bytes()->data() + array->bytes()->size());
  }
  if (file.checksum() != stored.crc32()) {
    throw FileError(path, "the model is damaged: its checksum does not match");
  }
  return file;
}

void ModelFile::require_savable(const std::filesystem::path& path, ModelFormat format) {
  const auto is_earlier = [&](const std::filesystem::path& file) {
    try {
      load(file, format);
      return true;
    } catch (const FileError&) {
      return false;
    }
  };
  require_replaceable(path, std::string("a model of ") + format.kind + " that this version reads",
                      is_earlier);
}

void ModelFile::save(const std::filesystem::path& path, ModelFormat format) const {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<schema::Array>> arrays;
  arrays.reserve(arrays_.size());
  for (const auto& [name, bytes] : arrays_) {
    arrays.push_back(schema::CreateArrayDirect(builder, name.c_str(), &bytes));
  }
  schema::FinishFileBuffer(
      builder, schema::CreateFileDirect(builder, format.kind, format.version, checksum(), &arrays));
  write_file(path, {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()});
}

std::vector<float> ModelFile::get_floats(const std::string& name) const {
  auto values = get<float>(name);
  require(std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e4F; }), name);
  return values;
}

void ModelFile::require(bool valid, const std::string& name) const {
  if (!valid) throw FileError(path_, "the model is damaged: '" + name + "' is missing or invalid");
}

std::uint32_t ModelFile::checksum() const {
  uLong sum = 0;
  for (const auto& [name, bytes] : arrays_) {
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(name.data()), name.size());
    if (!bytes.empty()) sum = crc32_z(sum, bytes.data(), bytes.size());
  }
  return sum;
}

}  // namespace tangible
