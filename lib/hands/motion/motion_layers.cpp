#include "hands/motion/motion_layers.hpp"

#include "geometry/median.hpp"
#include "image/masks.hpp"
#include "learn/kmeans.hpp"

namespace tangible {
namespace {

constexpr int layer_count = 4;
constexpr float least_shift = 0.4F;
/// Near things outrun the far ones by up to this share of the camera's motion.
constexpr float parallax = 0.2F;
constexpr float least_visibility = 2;
constexpr int min_hand_cells = 6;
constexpr float max_hand_share = 0.45F;

Point camera_shift(const cv::Matx23f& camera, Point point) {
  return camera * cv::Vec3f(point.x, point.y, 1);
}

std::vector<std::vector<cv::Point>> connected_parts(cv::Mat1b& cells) {
  BlobFiller filler;
  std::vector<std::vector<cv::Point>> parts;
  for (int y = 0; y < cells.rows; ++y) {
    for (int x = 0; x < cells.cols; ++x) {
      if (cells(y, x) == 0) continue;
      std::vector<cv::Point> part;
      for (const auto [row, begin, end] :
           filler.fill(cells, {x, y}, 0, BlobFiller::Touch::corners)) {
        for (int column = begin; column < end; ++column) part.emplace_back(column, row);
      }
      if (part.size() >= min_hand_cells && part.size() <= max_hand_share * cells.total())
        parts.push_back(std::move(part));
    }
  }
  return parts;
}

}  // namespace

cv::Matx23f fit_camera_motion(const FlowField& flow) {
  constexpr float full_texture = 10;
  std::vector<Point> places;
  std::vector<Point> shifts;
  std::vector<float> trust;
  for (int y = 0; y < flow.shift.rows; y += 2) {
    for (int x = 0; x < flow.shift.cols; x += 2) {
      places.push_back(FlowField::middle_of({x, y}));
      shifts.push_back(flow.shift(y, x));
      trust.push_back(
          0.1F + std::min(1.0F, (flow.texture(y, x)[0] + flow.texture(y, x)[2]) / full_texture));
    }
  }
  const Point usual = median_point(shifts);
  cv::Matx23f camera(0, 0, usual.x, 0, 0, usual.y);
  for (const float tolerance : {2.0F, 1.0F, 0.5F}) {
    cv::Matx33d normal = cv::Matx33d::eye() * 1e-6;
    cv::Matx32d target;
    for (std::size_t index = 0; index < places.size(); ++index) {
      const Point error = (shifts[index] - camera_shift(camera, places[index])) / tolerance;
      const double spread = 1 + error.dot(error);
      const cv::Matx13d place(places[index].x, places[index].y, 1);
      const cv::Matx31d weighted = place.t() * (trust[index] / (spread * spread));
      normal += weighted * place;
      target += weighted * cv::Matx12d(shifts[index].x, shifts[index].y);
    }
    camera = normal.solve(target, cv::DECOMP_CHOLESKY).t();
  }
  return camera;
}

std::vector<std::vector<cv::Point>> find_moving_parts(const FlowField& flow,
                                                      const cv::Matx23f& camera) {
  const Point middle = FlowField::middle_of(flow.shift.size() / 2);
  const auto residual_at = [&](cv::Point cell) {
    return flow.shift(cell) - camera_shift(camera, FlowField::middle_of(cell));
  };
  std::vector<float> misfits;
  for (int y = 0; y < flow.shift.rows; y += 3) {
    for (int x = 0; x < flow.shift.cols; x += 3) misfits.push_back(length(residual_at({x, y})));
  }
  const float threshold =
      least_shift + median(misfits) + parallax * length(camera_shift(camera, middle));
  std::vector<cv::Point> cells;
  std::vector<cv::Vec2f> residuals;
  for (int y = 0; y < flow.shift.rows; ++y) {
    for (int x = 0; x < flow.shift.cols; ++x) {
      const Point residual = residual_at({x, y});
      // Flow along an edge or over a blank wall is guesswork, and stays with the background.
      if (residual.dot(residual) < threshold * threshold / 4 ||
          flow.visibility({x, y}, residual) < least_visibility)
        continue;
      cells.emplace_back(x, y);
      residuals.emplace_back(residual.x, residual.y);
    }
  }
  if (cells.size() < min_hand_cells) return {};

  std::vector<cv::Vec2f> seeds(layer_count);  // the first stays at zero, for the background
  for (int layer = 1; layer < layer_count; ++layer)
    seeds[layer] = residuals[residuals.size() * layer / layer_count];
  const Clusters<2> layers = kmeans(residuals, seeds, 5);
  std::array<bool, layer_count> foreground{};
  for (int layer = 0; layer < layer_count; ++layer) {
    foreground[layer] =
        length(layers.centres[layer]) > threshold &&
        std::ranges::count(layers.labels, layer) <= max_hand_share * flow.shift.total();
  }
  cv::Mat1b moving = cv::Mat1b::zeros(flow.shift.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (foreground[layers.labels[index]]) moving(cells[index]) = 255;
  }
  return connected_parts(moving);
}

}  // namespace tangible
