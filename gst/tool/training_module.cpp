#include "tool/training_module.hpp"

#include <opencv2/imgproc.hpp>

#include "tool/commands.hpp"
#include "train/image_file.hpp"

void tangible_read_photo(const char* file, cv::Mat* photo) {
  cv::cvtColor(tangible::read_photo(file), *photo, cv::COLOR_BGR2BGRA);
}

void tangible_add_training_commands(CLI::App* app) {
  tangible::add_hand_commands(*app);
  tangible::add_object_commands(*app);
}
