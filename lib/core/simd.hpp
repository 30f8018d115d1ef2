// Included by a kernel file after it has set HWY_TARGET_INCLUDE to its own path. Highway then
// compiles that file once per instruction set, which is why this header has no guard.

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Vectors are at most 32 bytes, which is the slack that planes and matrices leave for them.
using FloatTag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag floats;
constexpr hn::RebindToSigned<FloatTag> ints;
constexpr int float_lanes = static_cast<int>(hn::MaxLanes(floats));

HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats load(const float* values) { return hn::LoadU(floats, values); }
template <class Integer>
HWY_INLINE Floats load(const Integer* values) {
  const hn::Rebind<Integer, FloatTag> narrow;
  return hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(narrow, values)));
}

HWY_INLINE void store(Floats values, float* target) { hn::StoreU(values, floats, target); }
/// Rounds and saturates.
template <class Integer>
HWY_INLINE void store(Floats values, Integer* target) {
  const hn::Rebind<Integer, FloatTag> narrow;
  hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(values)), narrow, target);
}

HWY_INLINE float sum_of(Floats values) { return hn::GetLane(hn::SumOfLanes(floats, values)); }

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
