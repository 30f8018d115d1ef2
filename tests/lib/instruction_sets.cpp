// Each kernel, through the stage that uses it, against its portable form.

#include <opencv2/imgproc.hpp>

#include "hands/detect/hand_detector.hpp"
#include "objects/pose/aligner.hpp"
#include "objects/scene/table_scene.hpp"
#include "objects/scene/toys.hpp"
#include "objects/search/view_search.hpp"
#include "support/images.hpp"
#include "support/test.hpp"
#include "train/augment.hpp"

namespace tangible::test {

/// Rounding may tip a few values over a threshold, so a hundredth may differ by more.
static void assert_all_agree(double tolerance, const std::function<cv::Mat()>& work) {
  std::vector<cv::Mat> answers;
  for_each_instruction_set([&] { work().reshape(1).convertTo(answers.emplace_back(), CV_32F); });
  ck_assert_double_gt(cv::norm(answers.back(), cv::NORM_INF), 10 * tolerance);
  for (const cv::Mat& answer : answers)
    ck_assert_int_le(cv::countNonZero(cv::abs(answer - answers.back()) > tolerance),
                     answer.total() / 100);
}

static WorkingImage hands_at(double time) {
  return working_image_of(HandScene({}).render(time, {426, 240}));
}

TEST(frames_are_read_alike) {
  for (const cv::Size size : {cv::Size(640, 480), {853, 481}, {1920, 1080}, {2001, 333}}) {
    const cv::Mat3b packed = texture(size, 1);
    cv::Mat1b planar;
    cv::extractChannel(packed, planar, 0);
    for (const cv::Mat& frame : {cv::Mat(packed), cv::Mat(planar)}) {
      for (const int level : {0, 3})
        assert_all_agree(1, [&] { return working_image_of(frame).levels[level].luma.mat(); });
      assert_all_agree(1, [&] {
        Plane<std::uint8_t> grey;
        FrameReader().read_grey(FrameView::of(frame), {100, 60}, grey);
        return grey.mat();
      });
    }
  }
}

TEST(flow_and_skin_come_out_alike) {
  const std::array images{hands_at(0), hands_at(0.04)};
  assert_all_agree(0.05, [&] {
    OpticalFlow flow;
    FlowField field;
    for (const WorkingImage& image : images) flow.estimate(image, field);
    return field.shift;
  });
  const SkinModel model = shipped_model().skin;
  assert_all_agree(1, [&] {
    return SkinSegmenter(model).segment(images[0], nullptr, 0.5)->probability.clone();
  });
}

TEST(channels_and_verdicts_come_out_alike) {
  const WorkingImage image = hands_at(0);
  assert_all_agree(1, [&] {
    acf::Channels channels;
    acf::ChannelComputer().compute(image.levels[0], channels);
    acf::ScaledChannels scaled;
    scaled.approximate(channels, {}, 1.3F, {80, 45}, {});
    cv::Mat1s rows;
    for (int row = 0; row < 45 * acf::channel_count; ++row)
      rows.push_back(cv::Mat1s(std::vector(scaled.at(0, 0) + row * scaled.stride(),
                                           scaled.at(80, 0) + row * scaled.stride()),
                               true));
    return rows;
  });
  Verifier verifier(shipped_model().verifier);
  assert_all_agree(0.2, [&] {  // a byte that is rounded the other way shows
    cv::Mat1f log_odds;
    for (int x = 0; x < 400; x += 40)
      log_odds.push_back(verifier.verify(image, Box(x, 90, 70, 70)).log_odds);
    return log_odds;
  });
}

TEST(edges_are_matched_alike) {
  const TableScene scene(make_toys(), 1, false);
  const TableScene::Shot shot = scene.render(0, {640, 360});
  const PlacedObject& placed = shot.placed[0];
  EdgeModel edges;
  EdgeExtractor().extract(*placed.object, placed.mesh_to_camera, shot.camera, false, edges);
  assert_all_agree(0.01, [&] {
    EdgeSearch search;
    cv::Mat3f found;
    for (const EdgeMatch& match :
         search
             .search(view_of_rgb(shot.rgb), shot.camera, edges, placed.mesh_to_camera, {1, 1, 1}, 6)
             .list)
      found.push_back(cv::Vec3f(match.place.x, match.place.y, match.quality));
    return found;
  });
}

TEST(objects_are_searched_for_and_compared_alike) {
  std::vector<KnownObject> toys = make_toys();
  toys.resize(1);
  toys[0].enrol();
  const TableScene scene(toys, 1, false);
  const TableScene::Shot shot = scene.render(0, {256, 192});
  const FrameView frame = view_of_rgb(shot.rgb);
  WorkingImage image;
  FrameReader().read(frame, image);
  assert_all_agree(0.3, [&] {
    const Hypothesis best = ViewSearch(toys)
                                .search({&frame, [&]() -> const WorkingImage& { return image; },
                                         image.size(), 0, nullptr, nullptr},
                                        0.2F, SearchPlan::Scope::whole)
                                .at(0);
    return cv::Mat(cv::Vec3f(best.evidence, best.middle.x / 16, best.middle.y / 16));
  });
  assert_all_agree(0.2, [&] {
    Aligner aligner;
    aligner.look_at(frame, shot.camera);
    const PoseEstimate prior = rough_prior(toys[0], shot.placed[0].mesh_to_camera);
    Rendering rendering;
    aligner.step(toys[0], {prior}, prior, Aligner::usual_span, rendering);
    cv::Mat2f found;
    for (const Correspondence& match : aligner.comparer().last().matches)
      found.push_back(cv::Vec2f(match.pixel) / 2);
    return found;
  });
}

}  // namespace tangible::test
