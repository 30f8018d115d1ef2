#include "train/augment.hpp"

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"

namespace tangible {
namespace {

/// OpenCV puts pixel centres on whole numbers. `source_pixel` is a source pixel's side in the
/// picture.
cv::Matx23f between_pixel_centres(const cv::Matx23f& matrix, float source_pixel) {
  const cv::Matx33f from_source(source_pixel, 0, source_pixel / 2, 0, source_pixel,
                                source_pixel / 2, 0, 0, 1);
  return matrix * from_source - cv::Matx23f(0, 0, 0.5F, 0, 0, 0.5F);
}

void blur_randomly(cv::Mat3b& image, Random& random) {
  if (random.chance(0.15F)) {
    cv::GaussianBlur(image, image, {3, 3}, random.uniform(0.4F, 0.8F));
  } else if (random.chance(0.12F)) {
    cv::Mat1f streak = cv::Mat1f::zeros(5, 5);
    const cv::Point reach(random.below(5) - 2, random.below(3));
    cv::line(streak, cv::Point(2, 2) - reach, cv::Point(2, 2) + reach, 1);
    cv::filter2D(image, image, -1, streak / cv::sum(streak)[0]);
  }
}

/// Drawing fresh noise for every patch would cost as much as all other changes together.
const std::vector<float>& noise_table() {
  static const auto table = [] {
    std::vector<float> values(1 << 16);
    Random random(0);
    for (float& value : values) value = random.normal(1);
    return values;
  }();
  return table;
}

cv::Matx33f random_colour_change(float strength, Random& random) {
  const float saturation =
      random.chance(0.04F * strength * strength) ? 0.1F : std::exp(random.normal(0.3F * strength));
  const cv::Matx33f grey = cv::Vec3f::all(1) * cv::Matx13f(0.3F, 0.59F, 0.11F);
  float warmth = random.normal(0.1F * strength);
  float green = random.normal(0.04F * strength);
  if (random.chance(0.15F * strength * strength)) {
    const float lamp = random.uniform(0.1F, 0.45F);
    warmth += lamp;
    green += lamp * random.uniform(0, 0.8F);
  }
  const cv::Vec3f gains(std::exp(0.6F * warmth), std::exp(green), std::exp(-1.4F * warmth));
  return cv::Matx33f::diag(gains / gains.dot({0.3F, 0.59F, 0.11F})) *
         (grey + (cv::Matx33f::eye() - grey) * saturation);
}

}  // namespace

Warp Warp::about(Point from, Point to, float scale, float angle, bool mirror, float stretch) {
  const cv::Matx22f linear =
      cv::Matx22f(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)) *
      cv::Matx22f::diag({(mirror ? -scale : scale) * stretch, scale / stretch});
  const Point shift = to - linear * from;
  return {{linear(0, 0), linear(0, 1), shift.x, linear(1, 0), linear(1, 1), shift.y}};
}

Box Warp::box(const Picture& picture, std::size_t index) const {
  if (!picture.outline.empty()) {
    std::vector<Point> points(picture.outline.size());
    std::ranges::transform(picture.outline, points.begin(), *this);
    return bounding_box(points);
  }
  // The ellipse inside a box turns much as the target does; the box's corners would inflate it.
  const Box& box = picture.boxes[index];
  const auto extent = [&](int axis) {
    return std::hypot(matrix(axis, 0) * box.width, matrix(axis, 1) * box.height);
  };
  return box_around((*this)(centre(box)), {extent(0), extent(1)});
}

Warp Warp::then(float scale, Point shift) const {
  return {matrix * scale + cv::Matx23f(0, 0, shift.x, 0, 0, shift.y)};
}

cv::Mat Warp::render(const Picture& picture, cv::Size size) const {
  const int level = std::clamp(cvFloor(0.1F - std::log2(scale())), 0,
                               static_cast<int>(picture.levels.size()) - 1);
  cv::Mat view;
  cv::warpAffine(picture.levels[level], view,
                 between_pixel_centres(matrix, std::exp2(static_cast<float>(level))), size,
                 cv::INTER_LINEAR,
                 picture.is_cutout() ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE);
  return view;
}

cv::Mat1b Warp::render_skin(const Picture& picture, cv::Size size) const {
  cv::Mat1b view;
  cv::warpAffine(picture.skin, view, between_pixel_centres(matrix, 1), size, cv::INTER_NEAREST,
                 cv::BORDER_CONSTANT, maybe_skin);
  return view;
}

Warp random_view(const Picture& photo, cv::Size size, Random& random) {
  const cv::Size2f whole = photo.size();
  const float scale = std::max(size.width / whole.width, size.height / whole.height) *
                      random.log_uniform(1, 1.0F + 3 * std::min(whole.width, whole.height) /
                                                       std::max(size.width, 200));
  const Point middle(whole.width / 2 + random.around_zero(whole.width - size.width / scale) / 2,
                     whole.height / 2 + random.around_zero(whole.height - size.height / scale) / 2);
  const float angle = random.normal(random.chance(0.3F) ? 1 : 0.1F);
  return Warp::about(middle, centre(bounds_of(size)), scale, angle, random.chance(0.5F));
}

void paste(cv::Mat4b cutout, cv::Mat3b& scene, Random& random) {
  cv::Mat1b alpha;
  cv::extractChannel(cutout, alpha, 3);
  const cv::Scalar behind = cv::mean(scene) + cv::Scalar::all(10);
  const cv::Scalar own = cv::mean(cutout, alpha > 250) + cv::Scalar::all(10);
  if (random.chance(0.25F)) {  // a table of nearly the target's colour, the hardest case
    const double likeness = random.uniform(0.4F, 1);
    const float brightness = random.log_uniform(0.7F, 1.5F);
    const auto gain = [&](int c) { return brightness * std::pow(own[c] / behind[c], likeness); };
    cv::transform(scene, scene, cv::Matx33d::diag({gain(0), gain(1), gain(2)}));
  } else {
    const double light =
        std::pow(behind[1] / 140, random.uniform(0, 0.6F)) * random.log_uniform(0.6F, 1.25F);
    const double gain =
        random.chance(0.1F) ? light * random.uniform(0.25F, 0.6F) : light;  // against the light
    cv::transform(cutout, cutout, cv::Matx44d::diag({gain, gain, gain, 1}));
  }
  if (random.chance(0.4F)) {
    const int softness = 1 + 2 * random.below(5);
    const int reach = 7;
    cv::blur(alpha, alpha, {softness, softness});
    const cv::Point shift(random.below(2 * reach + 1) - reach, random.below(2 * reach + 1) - reach);
    const cv::Rect area = cv::Rect(shift, scene.size()) & cv::Rect({}, scene.size());
    cv::Mat4b shadow = cv::Mat4b::zeros(area.size());
    cv::insertChannel(alpha(area - shift) * random.uniform(0.1F, 0.5F), shadow, 3);
    cv::Mat3b shaded = scene(area);
    composite(shadow, shaded);
  }
  composite(cutout, scene);
}

void degrade(cv::Mat3b& image, float strength, Random& random) {
  blur_randomly(image, random);
  cv::transform(image, image, random_colour_change(strength, random));

  const float gamma = std::exp(random.normal(0.25F * strength));
  const float haze = random.chance(0.3F) ? random.uniform(0, 40 * strength) : 0;
  std::array<float, 256> curve{};
  for (int value = 0; value < 256; ++value)
    curve[value] = haze + (255 - haze) * std::pow(value / 255.0F, gamma);
  const float exposure =
      std::pow(random.chance(0.2F) ? random.uniform(0.2F, 0.6F) : random.log_uniform(0.65F, 1.35F),
               strength);
  const Point falloff =
      Point(random.normal(0.25F) / image.cols, random.normal(0.25F) / image.rows) * strength;
  const float noise = random.log_uniform(0.3F, 4) * std::min(1.0F, exposure);
  for (int y = 0; y < image.rows; ++y) {
    const float* grain = &noise_table()[random.below(noise_table().size() -
                                                     3 * static_cast<std::size_t>(image.cols))];
    std::uint8_t* row = image.ptr(y);
    for (int x = 0; x < image.cols; ++x) {
      const float gain =
          exposure * (1 + falloff.dot(Point(x - image.cols / 2.0F, y - image.rows / 2.0F)));
      for (int at = 3 * x; at < 3 * x + 3; ++at)
        row[at] = cv::saturate_cast<uchar>(curve[row[at]] * gain + noise * grain[at]);
    }
  }
}

void drain_colour(cv::Mat3b& image) {
  cv::Mat1b grey;
  cv::cvtColor(image, grey, cv::COLOR_RGB2GRAY);
  cv::cvtColor(grey, image, cv::COLOR_GRAY2RGB);
}

void cut_to_frame(cv::Mat3b& image, const Box& frame) {
  const cv::Rect kept = cells_under(frame, 1, image.size());
  if (kept.empty() || kept.size() == image.size()) return;
  cv::copyMakeBorder(image(kept).clone(), image, kept.y, image.rows - kept.br().y, kept.x,
                     image.cols - kept.br().x, cv::BORDER_REPLICATE);
}

FrameView view_of_rgb(const cv::Mat3b& image) {
  FrameView view = FrameView::of(image);
  std::swap(view.components[0], view.components[2]);
  return view;
}

}  // namespace tangible
