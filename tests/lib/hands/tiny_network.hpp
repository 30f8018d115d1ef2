#pragma once

#include <string>
#include <vector>

#include "hands/tflite_generated.h"

namespace tangible::test {

/// A .tflite file: a 1x1 convolution with a ReLU to the channels red + 1 and green - blue, a 2x2
/// max pool, and the mean over the picture.
inline std::string tiny_network(int weight_channels = 3) {
  using namespace tflite;
  flatbuffers::FlatBufferBuilder file;
  std::vector buffers{CreateBuffer(file)};
  const auto tensor = [&](const std::vector<int>& shape, const std::vector<float>& values = {}) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    buffers.push_back(CreateBuffer(file, file.CreateVector(bytes, values.size() * sizeof(float))));
    return CreateTensorDirect(file, &shape, 0, buffers.size() - 1);
  };
  std::vector<float> weights{1, 0, 0, 0, 1, -1};
  weights.resize(2 * weight_channels);
  const std::vector tensors{tensor({1, 4, 4, 3}), tensor({2, 1, 1, weight_channels}, weights),
                            tensor({2}, {1, 0}),  tensor({1, 4, 4, 2}),
                            tensor({1, 2, 2, 2}), tensor({2}, {1, 2}),
                            tensor({1, 2})};
  const auto step = [&](int kind, const std::vector<int>& inputs, int output, Options type,
                        flatbuffers::Offset<void> options) {
    const std::vector outputs{output};
    return CreateOperatorDirect(file, kind, &inputs, &outputs, type, options);
  };
  const std::vector steps{
      step(0, {0, 1, 2}, 3, Options_Convolution, CreateConvolution(file, false, 1, 1, 1).Union()),
      step(1, {3}, 4, Options_Pooling, CreatePooling(file, true, 2, 2, 2, 2).Union()),
      step(2, {4, 5}, 6, Options_NONE, 0)};
  const std::vector kinds{CreateKind(file, 3), CreateKind(file, 17), CreateKind(file, 40)};
  const std::vector inputs{0};
  const std::vector outputs{6};
  const std::vector graphs{CreateGraphDirect(file, &tensors, &inputs, &outputs, &steps)};
  FinishModelBuffer(file, CreateModelDirect(file, 3, &kinds, &graphs, "", &buffers));
  return {reinterpret_cast<const char*>(file.GetBufferPointer()), file.GetSize()};
}

}  // namespace tangible::test
