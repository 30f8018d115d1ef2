// Feeds bytes to the .tflite reader, and runs what it accepts.

#include "hands/infer/inference.hpp"
#include "lib/hands/tiny_network.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t most);

/// Starts from a whole network, as chance would never find one.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size,
                                               std::size_t most, unsigned /*seed*/) {
  static const std::string whole = tangible::test::tiny_network();
  if (size >= whole.size() / 2 || most < whole.size()) return LLVMFuzzerMutate(bytes, size, most);
  std::ranges::copy(whole, bytes);
  return whole.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace tangible;
  try {
    Inference(LayerGraph::parse({reinterpret_cast<const char*>(bytes), size}), {8, 8}).run();
  } catch (const std::runtime_error&) {
    return 0;  // a refusal is the right answer
  }
  return 0;
}
