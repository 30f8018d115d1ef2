#include <opencv2/imgproc.hpp>

#include "image/blend.hpp"
#include "image/masks.hpp"
#include "image/smooth.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(large_frames_shrink_nearly_by_area) {
  for (const cv::Size size :
       {cv::Size(640, 480), cv::Size(1080, 1920), cv::Size(1280, 960), cv::Size(3841, 2161)}) {
    cv::Mat1b frame;
    cv::extractChannel(texture(size / 8, 1), frame, 0);
    cv::resize(frame, frame, size);
    for_each_instruction_set([&] {
      const WorkingImage image = working_image_of(frame);
      cv::Mat wanted;
      cv::resize(frame, wanted, image.size(), 0, 0, cv::INTER_AREA);
      ck_assert_double_le(
          cv::norm(image.levels[0].luma.mat(), wanted, cv::NORM_L1) / wanted.total(), 0.7);
    });
  }
}

TEST(frames_of_any_size_shrink_by_area) {
  for (const cv::Size size :
       {cv::Size(640, 480), cv::Size(853, 481), cv::Size(320, 240), cv::Size(720, 1280)}) {
    const cv::Mat3b frame = texture(size, 1);
    for_each_instruction_set([&] {
      const WorkingImage image = working_image_of(frame);
      cv::Mat wanted;
      cv::resize(frame, wanted, image.size(), 0, 0, cv::INTER_AREA);
      cv::extractChannel(wanted, wanted, 2);
      ck_assert_double_le(cv::norm(image.levels[0].rgb[0].mat(), wanted, cv::NORM_INF), 1);
      cv::resize(wanted, wanted, image.size() / 8, 0, 0, cv::INTER_AREA);
      ck_assert_double_le(cv::norm(image.levels[3].rgb[0].mat(), wanted, cv::NORM_INF), 2);
    });
  }
}

TEST(tiny_and_thin_frames_keep_their_colour) {
  for (const cv::Size size :
       {cv::Size(1, 1), cv::Size(3, 2), cv::Size(4000, 3), cv::Size(2, 900)}) {
    const WorkingImage image = working_image_of(cv::Mat3b(size, {10, 100, 200}));
    ck_assert_int_le(std::max(image.size().width, image.size().height),
                     WorkingImage::max_long_side);
    ck_assert_int_eq(cv::countNonZero(image.levels[0].rgb[0].mat() != 200), 0);
    ck_assert_int_eq(cv::countNonZero(image.levels[2].rgb[2].mat() != 10), 0);
  }
}

TEST(wide_pixels_are_made_square) {
  const cv::Mat3b frame(480, 480);
  FrameView view = FrameView::of(frame);
  view.pixel_aspect = 4.0 / 3;
  ck_assert(WorkingImage::size_for(view) == cv::Size(320, 240));
}

TEST(only_the_visible_part_is_read) {
  cv::Mat1b frame(300, 400, 255);
  const cv::Rect visible(33, 21, 320, 240);
  frame(visible) = 7;
  FrameView view = FrameView::of(frame);
  view.visible = visible;
  WorkingImage image;
  FrameReader().read(view, image);
  ck_assert_int_eq(cv::countNonZero(image.levels[0].luma.mat() != 7), 0);
}

TEST(colour_matrices_give_the_standards_red) {
  const auto assert_red = [](const cv::Matx34f& matrix, const cv::Vec4f& sample) {
    ck_assert_double_le(cv::norm(matrix * sample - cv::Vec3f(255, 0, 0), cv::NORM_INF), 1.5);
  };
  assert_red(yuv_to_rgb(0.299, 0.114, false, 1), {81, 90, 240, 1});
  assert_red(yuv_to_rgb(0.299, 0.114, true, 1), {76, 85, 255, 1});
  assert_red(yuv_to_rgb(0.2126, 0.0722, false, 4), {250, 409, 960, 1});
}

TEST(a_region_beyond_the_edge_repeats_it) {
  Plane<float> ramp;
  ramp.resize({4, 1});
  for (int x = 0; x < 4; ++x) ramp[0][x] = 10.0F * (x + 1);
  Resampler resampler;
  resampler.plan(ramp.size(), {-1.5F, 0, 7, 1}, {7, 1});
  std::array<float, ResampleAxis::slack> row{};
  resampler.row(ramp, 0, row.data());
  const std::array<float, 7> wanted{10, 10, 15, 25, 35, 40, 40};
  for (std::size_t x = 0; x < wanted.size(); ++x) ASSERT_NEAR(row[x], wanted[x], 1e-4);
}

TEST(smoothing_is_a_triangle) {
  cv::Mat samples(19, 37, CV_32F);
  Random(1).fill_normal(samples, 0, 1);
  RowRing source;
  source.resize(samples.size(), samples.rows);
  for (int y = 0; y < samples.rows; ++y)
    std::copy_n(samples.ptr<float>(y), samples.cols, source[y]);
  for (const int radius : {1, 2, 5}) {
    cv::Mat1f kernel(1, 2 * radius + 1);
    for (int x = 0; x < kernel.cols; ++x)
      kernel(x) = static_cast<float>(radius + 1 - std::abs(x - radius));
    kernel /= cv::sum(kernel)[0];
    cv::Mat wanted;
    cv::sepFilter2D(samples, wanted, -1, kernel, kernel, {-1, -1}, 0, cv::BORDER_REPLICATE);
    for_each_instruction_set([&] {
      Plane<float> target;
      target.resize(samples.size());
      for (int y = 0; y < samples.rows; ++y) smooth_row(source, y, radius, target[y]);
      ck_assert_double_le(cv::norm(target.mat(), wanted, cv::NORM_INF), 1e-5);
    });
  }
}

TEST(blobs_and_closing_are_opencvs) {
  for (int seed = 0; seed < 20; ++seed) {
    cv::Mat noise(1 + seed, 41 - 2 * seed, CV_32F);
    Random(seed).fill_normal(noise, 0, 1);
    for (const auto& [touch, neighbours] :
         {std::pair(BlobFiller::Touch::sides, 4), {BlobFiller::Touch::corners, 8}}) {
      cv::Mat1b ours = noise > 0;
      cv::Mat1b wanted = ours.clone();
      int area = 0;
      BlobFiller filler;
      for (const auto& run : filler.fill(ours, ours.size() / 2, 7, touch))
        area += run.end - run.begin;
      ck_assert_int_eq(area,
                       cv::floodFill(wanted, wanted.size() / 2, 7, nullptr, {}, {}, neighbours));
      ck_assert_int_eq(cv::countNonZero(ours != wanted), 0);
    }
    cv::Mat1b ours = noise > 1;
    cv::Mat1b wanted;
    cv::Mat1b scratch;
    cv::morphologyEx(ours, wanted, cv::MORPH_CLOSE, cv::Mat());
    close_gaps(ours, scratch);
    ck_assert_int_eq(cv::countNonZero(ours != wanted), 0);
  }
}

TEST(blending_mixes_by_alpha_and_only_there) {
  const cv::Mat3b frame(4, 4, {100, 100, 100});
  blend_onto(FrameView::of(frame), cv::Mat4b(1, 2, {0, 0, 102, 102}), {1, 2});
  ck_assert(frame(2, 1) == cv::Vec3b(60, 60, 162));
  ck_assert_int_eq(cv::countNonZero(frame.reshape(1) != 100), 6);
}

}  // namespace tangible::test
