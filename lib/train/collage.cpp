#include "train/collage.hpp"

#include <opencv2/imgproc.hpp>

#include "scene/figure_renderer.hpp"

namespace tangible {
namespace {

const cv::Size size(320, 240);

Point random_place(Random& random) {
  return {random.uniform(0, size.width), random.uniform(0, size.height)};
}

cv::Scalar random_paint(Random& random) {
  if (random.chance(0.4F)) {  // wood, cardboard and the like
    const cv::Vec3f tone = skin_tone(random.uniform(0, 1)) * random.uniform(150, 270);
    return {tone[0], tone[1] * random.uniform(0.85F, 1.2F), tone[2] * random.uniform(0.5F, 1.1F)};
  }
  const double grey = random.log_uniform(15, 250);
  const float colourful = random.chance(0.6F) ? 0.1F : 0.9F;
  return cv::Scalar{1 - random.uniform(0, colourful), 1 - random.uniform(0, colourful),
                    1 - random.uniform(0, colourful)} *
         grey;
}

/// Fills the stencil with paint, through which some photo shows as texture.
void fill(const cv::Mat1b& stencil, const cv::Scalar& paint, const Corpus& corpus, cv::Mat3b& scene,
          Random& random) {
  const cv::Rect area = cv::boundingRect(stencil);
  if (area.empty()) return;
  cv::Mat3b surface =
      corpus.backdrop(area.size() + cv::Size(16, 16), random)(cv::Rect({}, area.size()));
  const double texture = random.log_uniform(0.05F, 1);
  surface = surface * texture + (paint * (1 - texture));
  surface.copyTo(scene(area), stencil(area));
}

cv::Mat1b random_thing(Random& random) {
  cv::Mat1b stencil = cv::Mat1b::zeros(size);
  const Point middle = random_place(random);
  const float reach = random.log_uniform(8, 110);
  const auto nearby = [&] {
    return middle + Point{random.around_zero(reach), random.around_zero(reach)};
  };
  if (random.chance(0.3F)) {
    cv::ellipse(
        stencil,
        {middle, cv::Size2f{2 * reach, reach * random.uniform(0.5F, 2)}, random.uniform(0, 180)},
        255, cv::FILLED);
  } else if (random.chance(0.7F)) {
    std::vector<cv::Point> hull;
    cv::convexHull(std::vector<cv::Point>{nearby(), nearby(), nearby(), nearby(), nearby()}, hull);
    cv::fillConvexPoly(stencil, hull, 255);
  }
  // Legs, slats and handles.
  const Point along = Point{random.normal(1), random.normal(1)} * reach;
  const Point gap = Point{random.normal(0.25F), random.normal(0.25F)} * reach;
  const int thickness = cvCeil(reach * random.log_uniform(0.04F, 0.5F));
  for (int bar = random.below(6); bar > 0; --bar)
    cv::line(stencil, middle + gap * bar, middle + gap * bar + along, 255, thickness);
  return stencil;
}

void add_person(const Corpus& corpus, cv::Mat3b& scene, Random& random) {
  const Picture& face = random.pick(corpus.faces);
  const Point middle = random_place(random);
  const float height = random.log_uniform(24, 130);
  const auto part = [&](Point offset, cv::Size2f extent) {
    cv::Mat1b stencil = cv::Mat1b::zeros(size);
    cv::ellipse(stencil, {middle + offset * height, extent * height, 0}, 255, cv::FILLED);
    return stencil;
  };
  const cv::Scalar complexion =
      cv::mean(face.levels[0](cv::Rect(face.size() / 3, face.size() / 3)));
  const cv::Scalar hair = complexion * random.uniform(0.1F, 0.7F);
  const cv::Scalar clothes = random_paint(random);
  fill(part({0, 1.6F}, {random.uniform(1.7F, 2.4F), 2}), clothes, corpus, scene, random);
  scene.setTo(hair,
              part({0, -0.08F}, cv::Size2f{random.uniform(0.75F, 1), random.uniform(0.95F, 1.2F)}));
  scene.setTo(complexion * 0.8, part({0, 0.45F}, {0.45F, 0.75F}));
  const Warp warp =
      Warp::about(centre(bounds_of(face.size())), middle, height / face.size().height, 0, false);
  warp.render(face, size).copyTo(scene, part({}, {0.74F, 1}));
}

}  // namespace

Picture make_collage(const Corpus& corpus, Random random) {
  cv::Mat3b scene = corpus.backdrop(size, random);
  if (random.chance(0.5F)) fill(cv::Mat1b(size, 255), random_paint(random), corpus, scene, random);
  for (int thing = 3 + random.below(16); thing > 0; --thing) {
    const cv::Mat1b stencil = random_thing(random);
    fill(stencil, random_paint(random), corpus, scene, random);
  }
  for (int person = corpus.faces.empty() ? 0 : random.below(3); person > 0; --person)
    add_person(corpus, scene, random);
  if (!corpus.distractors.empty() && random.chance(0.6F)) {
    const Picture& cutout = random.pick(corpus.distractors);
    const Point place = random_place(random);
    const float scale = random.log_uniform(0.8F, 3);
    paste(Warp::about(centre(cutout.boxes[0]), place, scale, random.uniform(0, 7), false)
              .render(cutout, size),
          scene, random);
  }
  cv::GaussianBlur(scene, scene, {3, 3}, 0.6);
  return Picture(scene);
}

}  // namespace tangible
