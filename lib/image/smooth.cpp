#include "image/smooth.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/smooth.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

/// `at` gives the values at an offset from the middle.
template <int Radius, class At>
HWY_INLINE Floats triangle(const At& at) {
  // Adding up the running sums of ever wider boxes gives the triangle with no multiplication.
  Floats box = at(0);
  Floats sum = box;
  for (int offset = 1; offset <= Radius; ++offset) {
    box += at(-offset) + at(offset);
    sum += box;
  }
  return sum;
}

template <int Radius>
void smooth(RowRing& source, int y, float* target) {
  constexpr int total = (Radius + 1) * (Radius + 1);
  const int width = source.width();
  std::array<const float*, 2 * Radius + 1> rows{};
  for (int offset = -Radius; offset <= Radius; ++offset) rows[Radius + offset] = source[y + offset];
  float* scratch = source.scratch();
  for (int x = 0; x < width; x += float_lanes) {
    store(triangle<Radius>([&](int offset) HWY_ATTR { return load(rows[Radius + offset] + x); }),
          scratch + x);
  }
  source.extend(scratch, Radius);
  for (int x = 0; x < width; x += float_lanes) {
    store(triangle<Radius>([&](int offset) HWY_ATTR { return load(scratch + x + offset); }) *
              splat(1.0F / (total * total)),
          target + x);
  }
}

void smooth_row(RowRing& source, int y, int radius, float* target) {
  if (radius == 1) return smooth<1>(source, y, target);
  if (radius == 2) return smooth<2>(source, y, target);
  CV_Assert(radius == 5);
  smooth<5>(source, y, target);
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(smooth_row);

void smooth_row(RowRing& source, int y, int radius, float* target) {
  HWY_DYNAMIC_DISPATCH(smooth_row)(source, y, radius, target);
}

}  // namespace tangible
#endif
