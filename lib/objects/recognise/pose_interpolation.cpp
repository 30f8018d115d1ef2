#include "objects/recognise/pose_interpolation.hpp"

#include <opencv2/imgproc.hpp>

namespace tangible {
namespace {

constexpr int side = PoseSample::side;
constexpr int feature_count = std::tuple_size_v<PoseSample::Features>;
constexpr std::size_t most_mixed = 32;
constexpr float widest_mix = 50 * degree;
/// An object may look alike from opposite sides, so mixes are tried around this many samples.
constexpr std::size_t most_seeds = 3;
constexpr int box_corrections = 2;
constexpr float ridge = 0.01F;
/// The share of the features' variance that a mix may leave unexplained.
constexpr float greatest_misfit = 0.3F;

using Neighbourhood = std::vector<const PoseSample*>;

struct Mix {
  Neighbourhood samples;
  cv::Mat1f weights;
  Box box;  ///< corrected
  float misfit = INFINITY;
};

cv::Mat1f row_of(const PoseSample::Features& features) { return cv::Mat1f(cv::Mat(features).t()); }

/// In pixels of the frame's height.
float side_of(const Box& box, const FrameView& frame) {
  return std::max(box.width * static_cast<float>(frame.pixel_aspect), box.height);
}

Point in_frame(Point sides, const Box& box, const FrameView& frame) {
  return Point(sides.x / static_cast<float>(frame.pixel_aspect), sides.y) * side_of(box, frame);
}

/// The neighbours in rotation of the samples that are most like the features.
std::vector<Neighbourhood> likely_neighbourhoods(std::span<const PoseSample> samples,
                                                 const PoseSample::Features& features) {
  using Ranked = std::pair<double, const PoseSample*>;
  std::vector<Ranked> by_looks;
  for (const PoseSample& sample : samples)
    by_looks.emplace_back(cv::norm(sample.features, features, cv::NORM_L2SQR), &sample);
  std::ranges::sort(by_looks);
  std::vector<Neighbourhood> found;
  for (const auto& [distance, seed] : by_looks) {
    if (found.size() == most_seeds) break;
    const auto has_seed = [seed = seed](const Neighbourhood& near) {
      return std::ranges::count(near, seed) > 0;
    };
    if (std::ranges::any_of(found, has_seed)) continue;
    std::vector<Ranked> by_angle;
    for (const PoseSample& sample : samples) {
      const Matrix3 turn =
          Matrix3(sample.rotation.data()) * Matrix3(seed->rotation.data()).transpose();
      const float cosine = (turn.trace() - 1) / 2;
      if (&sample == seed || cosine > std::cos(widest_mix)) by_angle.emplace_back(-cosine, &sample);
    }
    std::ranges::sort(by_angle);
    Neighbourhood& near = found.emplace_back(std::min(by_angle.size(), most_mixed));
    std::ranges::transform(std::span(by_angle).first(near.size()), near.begin(), &Ranked::second);
  }
  return found;
}

/// A row each for how the features change as the box moves right, moves down and grows, by its
/// side.
cv::Mat1f box_slopes(const PoseSample::Features& features) {
  const cv::Mat3f image = row_of(features).reshape(3, side);
  cv::Mat3f across;
  cv::Mat3f down;
  cv::Sobel(image, across, -1, 1, 0, 1, side / Recogniser::context / 2);
  cv::Sobel(image, down, -1, 0, 1, 1, side / Recogniser::context / 2);
  cv::Mat3f outwards(side, side);
  outwards.forEach([&](cv::Vec3f& slope, const int* at) {
    const Point offset =
        (Point(at[1] + 0.5F, at[0] + 0.5F) / side - Point(0.5F, 0.5F)) * Recogniser::context;
    slope = across(at[0], at[1]) * offset.x + down(at[0], at[1]) * offset.y;
  });
  cv::Mat1f slopes;
  for (const cv::Mat& slope : {across, down, outwards}) slopes.push_back(slope.reshape(1, 1));
  return slopes;
}

/// Least squares, over weights that add up to 1 and a small change of the box.
Mix best_mix(const Neighbourhood& samples, const FrameView& frame, const Box& box) {
  const PoseSample::Features features = low_pass_features(frame, box);
  const auto count = static_cast<int>(samples.size());
  cv::Mat1f rows(count, feature_count);
  for (int index = 0; index < count; ++index)
    std::ranges::transform(samples[index]->features, features, rows[index], std::minus());
  rows.push_back(cv::Mat(-box_slopes(features)));
  cv::Mat1f products;
  cv::mulTransposed(rows, products, false);
  products.diag() = products.diag() * (1 + ridge) + 1e-5;
  cv::Mat1f weights = cv::Mat1f::zeros(rows.rows, 1);
  weights.rowRange(0, count) = 1;
  cv::solve(products, weights.clone(), weights, cv::DECOMP_CHOLESKY);
  weights /= cv::sum(weights.rowRange(0, count))[0];
  const auto change = [&](int which) { return std::clamp(weights(count + which), -0.1F, 0.1F); };
  return {samples, weights,
          box_around(centre(box) + in_frame({change(0), change(1)}, box, frame),
                     box.size() * (1 + change(2))),
          static_cast<float>(cv::norm(weights.t() * rows, cv::NORM_L2SQR))};
}

}  // namespace

PoseSample::Features low_pass_features(const FrameView& frame, const Box& box) {
  // Light changes the log of all three colours alike, and mostly by slow gradients.
  constexpr float dark_level = 10;
  constexpr float chroma_gain = 8;
  constexpr float gradient_share = 0.9F;
  thread_local FrameReader reader;
  thread_local ColourPlanes planes;
  const Point extent = in_frame({Recogniser::context, Recogniser::context}, box, frame);
  reader.read(frame, box_around(centre(box), {extent.x, extent.y}), {side, side}, planes);
  PoseSample::Features features{};
  cv::Mat3f image = cv::Mat(features, false).reshape(3, side);
  cv::Mat1f brightness(side, side);
  for (int index = 0; index < side * side; ++index) {
    const int y = index / side;
    for (int channel = 0; channel < 3; ++channel)
      image(index)[channel] = std::log(planes.rgb[channel][y][index % side] + dark_level);
    brightness(index) = image(index).dot(cv::Vec3f::all(1)) / 3;
  }
  cv::Mat1f gradient;
  cv::GaussianBlur(brightness, gradient, {}, 1.5);
  for (int index = 0; index < side * side; ++index) {
    image(index) =
        image(index) * chroma_gain +
        cv::Vec3f::all((1 - chroma_gain) * brightness(index) - gradient_share * gradient(index));
  }
  cv::GaussianBlur(image, image, {}, 0.7);
  cv::Mat values = image.reshape(1);
  values -= cv::mean(values);
  values /= cv::norm(values) + 1e-6;
  return features;
}

void interpolate_pose(std::span<const PoseSample> samples, const FrameView& frame,
                      Recognition& recognition) {
  if (samples.empty()) return;
  Mix best{};
  for (const Neighbourhood& near :
       likely_neighbourhoods(samples, low_pass_features(frame, recognition.box))) {
    Mix mix = best_mix(near, frame, recognition.box);
    for (int round = 0; round < box_corrections; ++round) mix = best_mix(near, frame, mix.box);
    if (mix.misfit < best.misfit) best = mix;
  }
  if (best.misfit > greatest_misfit) return;
  Matrix3 rotation = Matrix3::Zero();
  Point middle;
  float radius = 0;
  for (int index = 0; const PoseSample* sample : best.samples) {
    const float weight = best.weights(index++);
    rotation += weight * Matrix3(sample->rotation.data());
    middle += weight * Point(sample->middle[0], sample->middle[1]);
    radius += weight * sample->radius;
  }
  recognition.rotation = rotation_from_columns(rotation.col(0), rotation.col(1));
  recognition.middle = centre(best.box) + in_frame(middle, best.box, frame);
  if (radius > 0) recognition.radius = radius * side_of(best.box, frame);
}

}  // namespace tangible
