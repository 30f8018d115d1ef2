#include "draw/drawing.hpp"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "support/test.hpp"

namespace tangible::test {

static Drawing scribbles(cv::Size size) {
  cv::RNG random(1);
  Drawing drawing(size);
  const auto place = [&] {
    return Point(random.uniform(-20.0F, size.width + 20.0F),
                 random.uniform(-20.0F, size.height + 20.0F));
  };
  for (int index = 0; index < 12; ++index) {
    const cv::Vec4f colour(random.uniform(0.F, 1.F), random.uniform(0.F, 1.F), 0.5F,
                           random.uniform(0.5F, 1.F));
    const Point from = place();
    drawing.add(Stroke(from, place(), random.uniform(0.3F, 9.F)), colour);
    drawing.add(Block{{place(), cv::Size(15, 7)}}, colour);
    drawing.add(Stencil{cv::Mat1b(9, 12, 200), place()}, colour);
    drawing.add(
        Drawing::Image{cv::Mat4b(8, 8, cv::Vec4b(10, 90, 40, 128)), cv::Point(place()) / 2 * 2});
  }
  return drawing;
}

TEST(a_stroke_covers_its_area_at_any_angle_and_thickness) {
  for (const float thickness : {0.5F, 3.0F, 20.0F}) {
    for (float angle = 0; angle < 6.3F; angle += 0.39F) {
      cv::Mat1b picture(200, 200, uchar{0});
      Drawing drawing(picture.size());
      const Point middle(100.3F, 99.6F);
      drawing.add(Stroke(middle, middle + Point(std::cos(angle), std::sin(angle)) * 80, thickness),
                  {1, 1, 1, 1});
      drawing.lay_onto(FrameView::of(picture));
      const double area = 80 * thickness + std::numbers::pi * thickness * thickness / 4;
      ASSERT_NEAR(cv::sum(picture)[0] / 255 / area, 1, thickness < 1 ? 0.1 : 0.03);
    }
  }
}

TEST(a_drawing_stays_inside_the_visible_picture) {
  cv::Mat3b whole(90, 120, cv::Vec3b(0, 0, 0));
  FrameView view = FrameView::of(whole);
  view.visible = {11, 7, 93, 71};
  const Drawing drawing = scribbles(view.visible.size());
  drawing.lay_onto(view);
  cv::Mat3b alone(view.visible.size(), cv::Vec3b(0, 0, 0));
  drawing.lay_onto(FrameView::of(alone));
  ck_assert_double_eq(cv::norm(whole(view.visible), alone), 0);
  ck_assert(cv::sum(alone)[0] > 0 && cv::sum(whole) == cv::sum(alone));
}

TEST(subsampled_planes_get_the_colours_that_rgb_does) {
  const cv::Size size(120, 90);
  const Drawing drawing = scribbles(size);
  cv::Mat3b bgr(size, cv::Vec3b(128, 128, 128));
  drawing.lay_onto(FrameView::of(bgr));
  cv::Mat3b converted;
  cv::cvtColor(bgr, converted, cv::COLOR_BGR2YCrCb);
  std::vector<cv::Mat> wanted;
  cv::split(converted, wanted);

  for (const cv::Size block : {cv::Size(2, 2), cv::Size(2, 1)}) {
    FrameView view;
    view.visible = {cv::Point(), size};
    view.to_rgb = yuv_to_rgb(0.299, 0.114, true, 1);
    std::array<cv::Mat1b, 3> planes;
    for (int index = 0; index < 3; ++index) {
      const cv::Size step = index == 0 ? cv::Size(1, 1) : block;
      planes[index] = cv::Mat1b(size.height / step.height, size.width / step.width, 128);
      view.components[index] = {
          .plane = planes[index].data, .stride = planes[index].cols, .subsampling = step};
    }
    drawing.lay_onto(view);
    for (int index = 0; index < 3; ++index) {
      cv::Mat reduced;
      cv::resize(wanted[(3 - index) % 3], reduced, planes[index].size(), 0, 0, cv::INTER_AREA);
      ck_assert_double_lt(cv::norm(reduced, planes[index], cv::NORM_L1) / reduced.total(), 0.5);
    }
  }
}

TEST(the_inked_areas_hold_the_whole_drawing_once) {
  const cv::Size size(400, 300);
  Drawing drawing = scribbles({60, 60});
  cv::Mat4b whole(size);
  drawing.render(whole, {});
  Drawing apart(size);
  apart.add(Drawing::Image{whole(cv::Rect(0, 0, 60, 60)), {3, 5}});
  apart.add(Stroke({300, 200}, {500, 260}, 4), {1, 0, 0, 1});
  apart.add(Block{{280, 190, 30, 30}}, {0, 1, 0, 0.5F});
  cv::Mat4b wanted(size);
  apart.render(wanted, {});
  cv::Mat4b pieced(size, cv::Vec4b());
  ck_assert_uint_eq(apart.inked_areas().size(), 2);
  for (const cv::Rect& area : apart.inked_areas()) apart.render(pieced(area), area.tl());
  ck_assert_double_le(cv::norm(pieced, wanted, cv::NORM_INF), 1);
}

}  // namespace tangible::test
