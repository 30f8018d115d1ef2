#include <opencv2/imgproc.hpp>

#include "objects/change/change_segmenter.hpp"
#include "objects/change/otsu.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

/// A grey camera over a table. Its pixels are analysis coordinates.
class Table {
 public:
  /// A chequered thing at `place`, if that is given, after `edit` has had its way with the frame.
  std::shared_ptr<const Change> show(std::optional<Point> place,
                                     const std::function<void(cv::Mat1b&)>& edit = {}) {
    cv::Mat1b frame = top_.clone();
    if (place) {
      cv::Mat1b thing(40, 40, 30);
      for (const cv::Point corner : {cv::Point(6, 6), {22, 22}})
        thing(cv::Rect(corner, cv::Size(12, 12))) = 250;
      cv::warpAffine(thing, frame, cv::Matx23f(1, 0, place->x, 0, 1, place->y), frame.size(),
                     cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    }
    if (edit) edit(frame);
    return segmenter_.segment(FrameView::of(frame), frame.size(), step, settings);
  }

  ChangeSegmenter::Settings settings;
  float step = 0.04F;

 private:
  cv::Mat1b top_ = cv::Mat(texture({320, 80 * 3}, 1).reshape(1).colRange(0, 320) * 0.15 + 130);
  ChangeSegmenter segmenter_;
};

static void assert_region_at(const Change& change, Point place) {
  ck_assert_uint_eq(change.regions.size(), 1);
  ck_assert_float_eq(change.regions[0].width, change.regions[0].height);
  ck_assert_float_gt(overlap(change.regions[0], {place, cv::Size2f(40, 40)}), 0.6);
}

TEST(the_threshold_maximises_equation_8) {
  // J is 112.7 for k = 0, 206.5 for k = 10 and 210.3 for k = 20.
  Histogram histogram{};
  std::tie(histogram[0], histogram[10], histogram[20], histogram[50]) = std::tuple(4, 3, 2, 1);
  ck_assert_int_eq(best_threshold(histogram), 20);
  histogram[50] = 0;
  ck_assert_int_eq(best_threshold(histogram), 0);
}

TEST(noise_alone_is_no_motion) {
  Table table;
  Random random(1);
  for (int frame = 0; frame < 20; ++frame) {
    const auto change = table.show({}, [&](cv::Mat1b& picture) {
      cv::Mat noise(picture.size(), CV_16S);
      random.fill_normal(noise, 0, 10);
      cv::add(picture, noise, picture, {}, CV_8U);
    });
    ck_assert_int_eq(cv::countNonZero(change->mask), 0);
  }
}

TEST(a_mover_is_one_whole_region_and_leaves_no_ghost) {
  Table table;
  std::shared_ptr<const Change> change;
  for (int frame = 0; frame <= 30; ++frame) change = table.show(Point(40.0F + 3 * frame, 100));
  assert_region_at(*change, {130, 100});
  ck_assert(change->share_of({134, 104, 32, 32}) > 0.95F &&
            change->share_of({40, 100, 40, 40}) == 0);
}

TEST(a_slow_mover_is_found) {
  Table table;
  std::shared_ptr<const Change> change;
  for (int frame = 0; frame <= 400; ++frame) change = table.show(Point(40 + 0.05F * frame, 100));
  ck_assert_uint_ge(change->regions.size(), 1);
  ck_assert_float_gt(change->share_of({80, 100, 20, 40}), 0.8);
}

TEST(a_thing_at_rest_is_held_and_then_joins_the_background) {
  Table table;
  table.settings.hold = 1;
  table.step = 3e7;  // also after a year of running
  table.show({});
  table.step = 0.04F;
  for (int frame = 0; frame < 20; ++frame)
    assert_region_at(*table.show(Point(100, 100)), {100, 100});
  for (int frame = 0; frame < 10; ++frame) table.show(Point(100, 100));
  ck_assert(table.show(Point(100, 100))->regions.empty());
}

TEST(shadows_and_a_change_of_light_are_no_regions) {
  Table table;
  table.show(Point(100, 100));
  const auto shaded = table.show(Point(100, 100), [](cv::Mat1b& picture) {
    cv::Mat1f light(picture.size(), 1);
    cv::circle(light, {230, 120}, 45, 0.72, cv::FILLED);
    cv::GaussianBlur(light, light, {}, 6);
    cv::multiply(picture, light, picture, 1, CV_8U);
  });
  ck_assert(shaded->regions.empty());
  const auto dimmed = table.show(Point(100, 100), [](cv::Mat1b& picture) { picture *= 0.5; });
  ck_assert(dimmed->relit && dimmed->regions.empty());
}

TEST(the_corner_count_filters_regions_but_not_the_mask) {
  for (const auto& [least, most] : {std::pair(100, 200), {0, 1}}) {
    Table table;
    table.settings = {.min_corners = least, .max_corners = most};
    table.show({});
    const auto change = table.show(Point(100, 100));
    ck_assert(change->regions.empty() && change->share_of({100, 100, 40, 40}) > 0.9F);
  }
}

}  // namespace tangible::test
