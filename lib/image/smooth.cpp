#include "image/smooth.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/smooth.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

template <int Radius>
HWY_INLINE Floats triangle(const float* middle, std::ptrdiff_t step) {
  // Adding up the running sums of ever wider boxes gives the triangle with no multiplication.
  Floats box = load(middle);
  Floats sum = box;
  for (int offset = 1; offset <= Radius; ++offset) {
    box += load(middle - offset * step) + load(middle + offset * step);
    sum += box;
  }
  return sum;
}

template <int Radius>
void smooth(const Plane<float>& source, Plane<float>& target) {
  constexpr int total = (Radius + 1) * (Radius + 1);
  const int width = source.width();
  const std::ptrdiff_t stride = source.stride();
  float* scratch = target[-1];
  for (int y = 0; y < source.height(); ++y) {
    const float* in = source[y];
    float* out = target[y];
    for (int x = -Radius; x < width + Radius; x += float_lanes) {
      store(triangle<Radius>(in + x, stride), scratch + x);
    }
    for (int x = 0; x < width; x += float_lanes) {
      store(triangle<Radius>(scratch + x, 1) * splat(1.0F / (total * total)), out + x);
    }
  }
}

void smooth_triangle(const Plane<float>& source, int radius, Plane<float>& target) {
  if (radius == 1) return smooth<1>(source, target);
  if (radius == 2) return smooth<2>(source, target);
  CV_Assert(radius == 5);
  smooth<5>(source, target);
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(smooth_triangle);

void smooth_triangle(Plane<float>& source, int radius, Plane<float>& target) {
  source.extend_edges(radius);
  target.resize(source.size());
  HWY_DYNAMIC_DISPATCH(smooth_triangle)(source, radius, target);
}

}  // namespace tangible
#endif
