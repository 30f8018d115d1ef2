#pragma once

#include <memory>
#include <span>
#include <vector>

#include "detect/patch.hpp"
#include "learn/quantised_network.hpp"
#include "objects/object_model.hpp"

namespace tangible {

/// The network's outputs: a class per object after the background's, a box, and then each object's
/// own estimators of translation and rotation.
class NetworkLayout {
 public:
  /// Views that look alike have no useful mean rotation, so there are several guesses.
  static constexpr int guess_count = 3;
  /// The middle's offset in proposal sides, and the log of the proposal's side in object radii.
  static constexpr int translation_size = 3;
  /// A logit, and where two of the object's axes point.
  static constexpr int guess_size = 7;

  static constexpr int object_size = translation_size + guess_count * guess_size;

  explicit NetworkLayout(std::size_t objects) : objects_(static_cast<int>(objects)) {}

  [[nodiscard]] int class_count() const { return objects_ + 1; }
  [[nodiscard]] int box() const { return class_count(); }
  [[nodiscard]] int translation(int object) const { return box() + 4 + object * object_size; }
  [[nodiscard]] int guess(int object, int index) const {
    return translation(object) + translation_size + index * guess_size;
  }
  [[nodiscard]] int size() const { return translation(objects_); }

  /// Its first two columns are those two axes. A symmetry axis comes first, as it alone is sure.
  static Matrix3 axes_of(const KnownObject& object);

 private:
  int objects_;
};

/// What the network makes of a square in a frame. Positions are in the frame's pixels.
struct Recognition {
  int object = 0;
  float score = 0;
  float background = 0;  ///< the chance that it is no known object
  Box box;
  Point middle;
  float radius = 0;  ///< of the object, in pixels
  Matrix3 rotation;  ///< in a camera that looks straight at the object
};

class Recogniser {
 public:
  /// The patch's side over the proposal's.
  static constexpr float context = 1.3F;
  /// Colour tells objects apart, so all of it stays.
  static constexpr float cast_kept = 1;
  static constexpr int any_object = -1;

  /// The model must have a classifier.
  explicit Recogniser(std::shared_ptr<const ObjectModel> model)
      : model_(std::move(model)),
        layout_(model_->classifier->object_count),
        network_(model_->classifier->network) {}

  /// The likeliest object there, or the one asked for. The objects in the `known` boxes are hidden
  /// from the network, as it would take a neighbour for part of a thin object.
  Recognition look(const FrameView& frame, const Box& proposal, int object = any_object,
                   std::span<const Box> known = {});
  /// Looks again while the network moves the box far, unless it sees nothing.
  Recognition look_closely(const FrameView& frame, const Box& proposal, int object = any_object,
                           std::span<const Box> known = {});

  [[nodiscard]] const std::shared_ptr<const ObjectModel>& model() const { return model_; }

 private:
  std::shared_ptr<const ObjectModel> model_;
  NetworkLayout layout_;
  QuantisedNetwork network_;
  FrameReader reader_;
  ColourPlanes planes_;
  Resampler resampler_;
};

}  // namespace tangible
