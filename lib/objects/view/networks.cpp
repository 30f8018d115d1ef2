#include "objects/view/networks.hpp"

#include <zlib.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "objects/view/network_bytes.hpp"

namespace tangible {
namespace {

using Json = nlohmann::json;

/// `zero` is the byte that stands for 0 in the rows.
ByteWeights weights_from(const Json& bytes, const std::vector<int>& biases, int zero = 0) {
  const std::span all(reinterpret_cast<const std::int8_t*>(bytes.get_binary().data()),
                      bytes.get_binary().size());
  const std::size_t depth = all.size() / biases.size();
  ByteWeights weights(static_cast<int>(depth), static_cast<int>(biases.size()));
  for (int column = 0; column < std::ssize(biases); ++column) {
    const auto own = all.subspan(column * depth, depth);
    weights.set_column(column, own, biases[column] - zero * std::reduce(own.begin(), own.end(), 0));
  }
  return weights;
}

ByteNetwork network_from(const Json& json) {
  ByteNetwork network{{}, json["padded"]};
  for (const Json& layer : json["layers"]) {
    network.layers.push_back({layer["kernel"], layer["stride"],
                              weights_from(layer["weights"], layer["biases"]), layer["scales"]});
  }
  return network;
}

ObjectNetworks read_shipped() {
  constexpr int zero = 128;
  const Json json = Json::from_msgpack(shipped_network_bytes());
  const std::vector<int> no_biases(json["view_word_biases"].size());
  ObjectNetworks networks{network_from(json["picture"]),
                          network_from(json["view"]),
                          json["unit"],
                          json["chance"],
                          json["harmonics"],
                          weights_from(json["picture_words"], no_biases, zero),
                          weights_from(json["view_words"], json["view_word_biases"], zero),
                          0,
                          network_from(json["detail_picture"]),
                          network_from(json["detail_view"]),
                          network_from(json["flow"])};
  // The words follow from both of the other networks.
  const auto& words = json["view_words"].get_binary();
  networks.search_checksum = crc32_z(0, words.data(), words.size());
  return networks;
}

}  // namespace

const ObjectNetworks& ObjectNetworks::shipped() {
  static const ObjectNetworks networks = read_shipped();
  return networks;
}

}  // namespace tangible
