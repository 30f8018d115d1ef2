// As core/simd.hpp, for kernels that work in whole runs of 16 lanes and so can use AVX-512.

#ifndef HWY_WANT_AVX3_DL
#define HWY_WANT_AVX3_DL
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WideTag = hn::CappedTag<float, 16>;
constexpr WideTag wide_floats;
constexpr hn::RebindToSigned<WideTag> wide_ints;
constexpr hn::Rebind<std::uint8_t, WideTag> wide_bytes;
using WideFloats = hn::Vec<WideTag>;
using WideInts = hn::Vec<decltype(wide_ints)>;
constexpr int wide_lanes = static_cast<int>(hn::MaxLanes(wide_floats));

template <class Byte>
HWY_INLINE WideFloats load_wide(const Byte* values) {
  const hn::Rebind<Byte, WideTag> narrow;
  return hn::ConvertTo(wide_floats, hn::PromoteTo(wide_ints, hn::LoadU(narrow, values)));
}
HWY_INLINE WideFloats load_wide(const float* values) { return hn::LoadU(wide_floats, values); }

/// Rounds and saturates.
HWY_INLINE void store_wide(WideFloats values, std::uint8_t* target) {
  hn::StoreU(hn::DemoteTo(wide_bytes, hn::NearestInt(values)), wide_bytes, target);
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
