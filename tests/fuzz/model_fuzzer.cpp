// Damages a model file as the fuzzer's bytes say, loads it, and uses what is accepted. Damage to
// the arrays comes with a matching checksum, so that it reaches the code behind that check.

#include <fuzzer/FuzzedDataProvider.h>

#include "chain/chain.hpp"
#include "core/files.hpp"
#include "model_file_generated.h"
#include "objects/object_model.hpp"
#include "trackers/chains.hpp"

namespace tangible {
namespace {

void damage(std::vector<std::uint8_t>& bytes, FuzzedDataProvider& plan) {
  if (bytes.empty()) return;
  const std::size_t place = plan.ConsumeIntegralInRange<std::size_t>(0, bytes.size() - 1);
  if (plan.ConsumeIntegralInRange(0, 7) == 0) return bytes.resize(place);
  plan.ConsumeData(&bytes[place], std::min<std::size_t>(4, bytes.size() - place));
}

void write_damaged(const std::string& original, FuzzedDataProvider& plan,
                   const std::filesystem::path& path) {
  if (plan.ConsumeIntegralInRange(0, 3) == 0) {
    std::vector<std::uint8_t> bytes(original.begin(), original.end());
    for (int count = plan.ConsumeIntegralInRange(1, 3); count > 0; --count) damage(bytes, plan);
    return write_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
  const schema::File& stored = *schema::GetFile(original.data());
  std::vector<std::vector<std::uint8_t>> arrays;
  for (const schema::Array* array : *stored.arrays())
    arrays.emplace_back(array->bytes()->begin(), array->bytes()->end());
  for (int count = plan.ConsumeIntegralInRange(1, 3); count > 0; --count)
    damage(arrays[plan.ConsumeIntegralInRange<std::size_t>(0, arrays.size() - 1)], plan);
  ModelFile file;
  for (std::size_t index = 0; index < arrays.size(); ++index)
    file.put(stored.arrays()->Get(index)->name()->str(), arrays[index]);
  file.save(path, {stored.kind()->c_str(), stored.version()});
}

}  // namespace
}  // namespace tangible

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace tangible;
  static const std::array originals{
      read_file(TANGIBLE_SOURCE_DIR "/lib/models/hands.model", 8),
      read_file(TANGIBLE_SOURCE_DIR "/tests/lib/objects/version-1.pho", 8),
      read_file(TANGIBLE_SOURCE_DIR "/tests/lib/objects/version-2.pho", 8),
      read_file(TANGIBLE_SOURCE_DIR "/tests/lib/objects/version-3.pho", 8)};
  static const cv::Mat3b picture = [] {
    cv::Mat3b noise(48, 64);
    cv::randu(noise, 0, 255);
    return noise;
  }();
  FuzzedDataProvider plan(bytes, size);
  const auto choice = plan.ConsumeIntegralInRange<std::size_t>(0, originals.size() - 1);
  const std::filesystem::path path = "damaged.model";
  write_damaged(originals[choice], plan, path);
  try {
    if (choice == 0) {
      constexpr int classic = 1;
      Results results;
      StreamOrigin origin;
      ImageFrame frame(picture, 0, results, origin);
      Chain(hand_chain(), {{"hand-model", path.string()}, {"engine", classic}}, {}).run(frame);
    } else {
      ObjectModel::load(path);
    }
  } catch (const std::runtime_error&) {
    return 0;  // a refusal is the right answer
  }
  return 0;
}
