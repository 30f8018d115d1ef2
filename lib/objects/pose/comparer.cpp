#include "objects/pose/comparer.hpp"

#include <numeric>

#include "learn/logistic.hpp"

namespace tangible {
namespace {

enum Output { flow_x, flow_y, log_precision_x, log_precision_y, skew, seen, vote };
constexpr float flow_unit = 2;
/// Neighbouring cells see the same pixels and err together, so each counts for less than one.
constexpr float independence = 0.3F;

float mean_of_lowest(std::vector<float>& values) {
  if (values.empty()) return 0;
  const std::ptrdiff_t count = 1 + std::ssize(values) / 8;
  std::ranges::nth_element(values, values.begin() + count - 1);
  return std::reduce(values.begin(), values.begin() + count) / count;
}

}  // namespace

void Comparer::look_at(const FrameView& frame, const Camera& camera) {
  frame_ = &frame;
  camera_ = &camera;
  exposure_.reset();
}

const Exposure& Comparer::exposure() {
  if (!exposure_) exposure_ = Exposure::of(*frame_, samples_);
  return *exposure_;
}

void Comparer::prepare(Template& drawn) {
  const MeshImage& image = drawn.image;
  const cv::Size grid = Details::grid_for(image.view.size);
  // The flow network looks three details beyond a cell's own.
  constexpr int reach = 3;
  cv::Mat1b needed = cv::Mat1b::zeros(grid);
  for (const MeshImage::Cell& cell : image.cells) {
    const cv::Rect around =
        cv::Rect(cell.index * 2 - cv::Point(reach, reach), cv::Size(2 * reach + 1, 2 * reach + 1)) &
        cv::Rect({}, grid);
    for (int y = around.y; y < around.br().y; ++y)
      std::fill_n(&needed(y, around.x), around.width, 1);
  }
  drawn.places.clear();
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      if (needed(y, x) != 0) drawn.places.emplace_back(x, y);
    }
  }
  drawn.details.describe(image.pixels.data(), image.view.size, drawn.places, view_details_);
}

float Comparer::search_evidence(const Template& drawn, const Vector3& middle,
                                const Pose& mesh_to_camera) {
  constexpr int margin = ObjectNetworks::picture_field / 2;
  const ObjectNetworks& networks = ObjectNetworks::shipped();
  const MeshImage& image = drawn.image;
  MeshView wide = image.view;
  wide.middle += Point(margin, margin);
  wide.size += cv::Size(2 * margin, 2 * margin);
  wide_crop_.read(*frame_, exposure(), ViewWarp(wide, middle, mesh_to_camera, *camera_), wide.size);
  picture_descriptors_.take_input(wide_crop_.pixels(), wide.size);
  picture_descriptors_.run(cells_);
  view_descriptors_.take_input(image.pixels.data(), image.view.size);
  view_descriptors_.run(cells_);
  float sum = 0;
  float weight = 1e-6F;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const std::span<const float> seen = picture_descriptors_.output(index);
    const float product =
        std::inner_product(seen.begin(), seen.end(), view_descriptors_.output(index).begin(), 0.0F);
    sum += image.cells[index].cover * networks.evidence_of(product);
    weight += image.cells[index].cover;
  }
  return sum / weight;
}

const Comparison& Comparer::compare(const Template& drawn, const Vector3& middle,
                                    const Pose& mesh_to_camera) {
  const MeshImage& image = drawn.image;
  const ViewWarp warp(image.view, middle, mesh_to_camera, *camera_);
  crop_.read(*frame_, exposure(), warp, image.view.size);
  details_.describe(crop_.pixels(), image.view.size, drawn.places, picture_details_);
  Details::match(drawn.details, details_, drawn.places, flow_);
  cells_.resize(image.cells.size());
  std::ranges::transform(image.cells, cells_.begin(), &MeshImage::Cell::index);
  flow_.run(cells_);

  const Point origin = warp(image.view.middle);
  const Point across = warp(image.view.middle + Point(1, 0)) - origin;
  const Point down = warp(image.view.middle + Point(0, 1)) - origin;
  const Eigen::Matrix2f frame_to_view =
      Eigen::Matrix2f({{across.x, down.x}, {across.y, down.y}}).inverse();
  comparison_.matches.clear();
  comparison_.cells_seen.assign(image.cells.size(), 0);
  seen_.clear();
  float all = 1e-6F;
  float in_view = 1e-6F;
  float visible = 0;
  float votes = 0;
  for (std::size_t index = 0; index < image.cells.size(); ++index) {
    const MeshImage::Cell& cell = image.cells[index];
    const std::span<const float> output = flow_.output(index);
    const float weight = std::sqrt(cell.cover);
    const Point pixel =
        warp(image.view.project(cell.point) + Point(output[flow_x], output[flow_y]) * flow_unit);
    all += weight;
    if (!bounds_of(camera_->size).contains(pixel)) continue;
    const auto precision = [&](Output which) {
      return std::exp(std::clamp(output[which], -4.0F, 2.5F));
    };
    const Eigen::Matrix2f whitening(
        {{precision(log_precision_x), output[skew] * precision(log_precision_y)},
         {0, precision(log_precision_y)}});
    const float chance = comparison_.cells_seen[index] = probability_of(output[seen]);
    comparison_.matches.push_back(
        {cell.point, pixel, whitening * frame_to_view, independence * weight * chance});
    seen_.push_back(output[seen]);
    in_view += weight;
    visible += weight * chance;
    votes += weight * output[vote];
  }
  comparison_.vote = comparison_.matches.empty() ? -INFINITY : votes / in_view;
  comparison_.in_view = in_view / all;
  comparison_.visible = visible / all;
  comparison_.least_seen = mean_of_lowest(seen_);
  return comparison_;
}

}  // namespace tangible
