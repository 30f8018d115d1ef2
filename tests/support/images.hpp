#pragma once

#include <opencv2/core.hpp>

#include "hands/hand_model.hpp"
#include "hands/scene/hand_scene.hpp"
#include "image/working_image.hpp"

namespace tangible::test {

/// Seeded blotches in colour.
cv::Mat3b texture(cv::Size size, int seed);
/// In BGR: a generated scene that is kept as a file, so that it never changes.
cv::Mat3b desk_picture();

WorkingImage working_image_of(const cv::Mat& bgr);
/// 320x240, so that its pixels are analysis coordinates.
WorkingImage working_image_of(const HandScene::Shot& shot);
HandModel shipped_model();

/// Runs `work` once for each instruction set that this processor has, the portable one last.
void for_each_instruction_set(const std::function<void()>& work);

}  // namespace tangible::test
