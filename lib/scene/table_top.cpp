#include "scene/table_top.hpp"

#include "image/paint.hpp"

namespace tangible {

cv::Mat3b paint_table_top(cv::Size size, Random random) {
  const auto any_colour = [&] {
    const float colourful = random.chance(0.6F) ? 0.12F : 0.75F;
    return cv::Vec3f{1 - random.uniform(0, colourful), 1 - random.uniform(0, colourful),
                     1 - random.uniform(0, colourful)} *
           random.uniform(35, 240);
  };
  const bool wood = random.chance(0.45F);
  const float green = random.uniform(0.62F, 0.88F);
  const cv::Vec3f base =
      wood ? cv::Vec3f(1, green, green * random.uniform(0.55F, 0.88F)) * random.uniform(80, 230)
           : any_colour();
  const cv::Vec3f second = any_colour();

  cv::Mat1f shade(size, 1);
  const float roughness = random.log_uniform(wood ? 0.03F : 0.005F, 0.12F);
  const float grain_length = wood ? random.log_uniform(1.2F, 14) : 1;
  for (const float grain : {1.5F, 4.0F, 12.0F, 50.0F}) {
    const float weight = roughness * random.uniform(0.3F, 1.2F);
    shade += weight * smooth_noise(size, {grain * grain_length, grain}, random);
  }
  const int check = !wood && random.chance(0.25F) ? 8 + random.below(50) : 0;
  cv::Mat3b top(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const float stripes = check > 0 ? 0.25F * (x / check % 2 + y / check % 2) : 0;
      top(y, x) = (base + (second - base) * stripes) * shade(y, x);
    }
  }
  return top;
}

}  // namespace tangible
