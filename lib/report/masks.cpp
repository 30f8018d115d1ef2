#include "report/masks.hpp"

#include <array>

#include "hands/skin/skin_segmenter.hpp"
#include "objects/change/change_segmenter.hpp"

namespace tangible {
namespace {

template <class Result, cv::Mat1b Result::*Member>
cv::Mat1b mask_in(const Results& results) {
  const auto* result = results.find<Result>();
  return result != nullptr ? result->*Member : cv::Mat1b();
}

constexpr std::array masks{
    MaskKind{"skin", "skinseg's mask", mask_in<Skin, &Skin::mask>},
    MaskKind{"skin-probability", "skinseg's probability, 0 to 255",
             mask_in<Skin, &Skin::probability>},
    MaskKind{"motion", "macsflow's moving foreground", mask_in<Motion, &Motion::foreground>},
    MaskKind{"change", "framediffseg's moving things", mask_in<Change, &Change::mask>}};

}  // namespace

std::span<const MaskKind> mask_kinds() { return masks; }

}  // namespace tangible
