#include "objects/view/mesh_image.hpp"

namespace tangible {
namespace {

constexpr float least_cell_cover = 0.06F;
constexpr float depth_levels_per_pixel = 2.5F;

/// Finds the cells and the area, and returns the mean depth.
float gather_cells(const SurfaceMap& surface, MeshImage& image) {
  constexpr int side = MeshImage::cell_side * MeshImage::oversampling;
  constexpr int lead = (side - MeshImage::oversampling) / 2;
  const cv::Size grid((surface.nearness.cols + lead) / side + 1,
                      (surface.nearness.rows + lead) / side + 1);
  const Pose view_to_mesh = surface.view.mesh_to_view.inverse();
  image.cells.clear();
  Eigen::Array4f total = Eigen::Array4f::Zero();
  for (int index = 0; index < grid.area(); ++index) {
    const cv::Point cell(index % grid.width, index / grid.width);
    const cv::Rect block = cv::Rect(cell * side - cv::Point(lead, lead), cv::Size(side, side)) &
                           cv::Rect({}, surface.nearness.size());
    Eigen::Array4f sum = Eigen::Array4f::Zero();  // of x, y, nearness and 1
    for (int y = block.y; y < block.br().y; ++y) {
      const float* nearness = surface.nearness[y];
      int count = 0;
      int columns = 0;
      float near = 0;
      for (int x = block.x; x < block.br().x; ++x) {
        const int covered = nearness[x] > 0 ? 1 : 0;
        count += covered;
        columns += covered * x;
        near += nearness[x];
      }
      sum += Eigen::Array4f(columns, count * y, near, count);
    }
    total += sum;
    if (sum[3] < least_cell_cover * side * side) continue;
    const Point pixel(sum[0] / sum[3] + 0.5F, sum[1] / sum[3] + 0.5F);
    image.cells.push_back({cell, view_to_mesh * surface.view.unproject(pixel, sum[3] / sum[2]),
                           sum[3] / (side * side)});
  }
  image.area = total[3] / (MeshImage::oversampling * MeshImage::oversampling);
  return total[3] > 0 ? total[3] / total[2] : 1;
}

}  // namespace

void SurfaceMap::draw(const Mesh& mesh, const MeshView& mesh_view) {
  view = mesh_view;
  rasteriser_.draw(mesh, view);
  nearness = rasteriser_.nearness();
  store_.resize(std::max<std::size_t>(store_.size(), 2 * view.size.area()));
  colours = cv::Mat3f(view.size.height, view.size.width, store_.data());
  normals = cv::Mat3f(view.size.height, view.size.width, store_.data() + view.size.area());
  rasteriser_.paint(colours);
  rasteriser_.paint_normals(normals);
}

MeshView MeshImage::framing(const Shape& shape, const Pose& mesh_to_camera, float pixels_per_metre,
                            int border) {
  MeshView view = MeshView::framing(shape, mesh_to_camera, pixels_per_metre, border);
  const auto rounded = [](int side) { return cv::divUp(side - 1, cell_side) * cell_side + 1; };
  const cv::Size size(rounded(view.size.width), rounded(view.size.height));
  view.middle += Point(cv::Size2f(size - view.size)) / 2;
  view.size = size;
  view.winding = shape.winding;
  return view;
}

float MeshImage::share_unlike(const MeshImage& other) const {
  constexpr std::array<int, channel_count> tolerances{36, 36, 36, 255, 50, 50, 255, 255};
  float unlike = 0;
  for (std::size_t first = 0; first < pixels.size(); first += channel_count) {
    const std::uint8_t* own = &pixels[first];
    const std::uint8_t* others = &other.pixels[first];
    bool differs = std::abs(own[cover] - others[cover]) > 128;
    for (int channel = 0; channel < channel_count && own[cover] == others[cover]; ++channel)
      differs = differs || std::abs(own[channel] - others[channel]) > tolerances[channel];
    unlike += differs ? 1 : 0;
  }
  return unlike / std::max(area, 1.0F);
}

float visible_breadth(const Mesh& mesh, const Shape& shape, const Pose& mesh_to_camera,
                      Rasteriser& rasteriser) {
  constexpr float probe_radius = 20;
  const float pixels_per_metre = probe_radius / shape.radius;
  rasteriser.draw(mesh, MeshImage::framing(shape, mesh_to_camera, pixels_per_metre, 0));
  const auto area = static_cast<float>(cv::countNonZero(rasteriser.nearness()));
  return std::max(std::sqrt(area) / pixels_per_metre, least_breadth(shape));
}

void MeshImage::reduce(const SurfaceMap& surface, bool coloured) {
  using Channels = Eigen::Array<float, channel_count, 1>;
  const MeshView& fine = surface.view;
  view = {fine.mesh_to_view, fine.focal / oversampling, fine.middle / oversampling,
          fine.size / oversampling, fine.winding};
  const float mean_depth = gather_cells(surface, *this);
  const float depth_gain = depth_levels_per_pixel * view.focal;
  const float colour_gain = coloured ? 1 : 0;
  pixels.assign(static_cast<std::size_t>(view.size.area()) * channel_count, 0);
  for (int y = 0; y < view.size.height; ++y) {
    for (int x = 0; x < view.size.width; ++x) {
      Channels sum = Channels::Zero();
      for (int part = 0; part < oversampling * oversampling; ++part) {
        const cv::Point at(x * oversampling + part % oversampling,
                           y * oversampling + part / oversampling);
        const float nearness = surface.nearness(at);
        if (nearness == 0) continue;
        const cv::Vec3f colour = surface.colours(at) * colour_gain;
        const cv::Vec3f& normal = surface.normals(at);
        const float height = std::clamp((nearness * mean_depth - 1) * depth_gain, -127.0F, 127.0F);
        sum += Channels(colour[0], colour[1], colour[2], 255 * colour_gain,
                        127.5F + 127 * normal[0], 127.5F + 127 * normal[1], 127.5F + height, 255);
      }
      if (sum[cover] == 0) continue;
      Eigen::Map<Eigen::Array<std::uint8_t, channel_count, 1>>(
          pixels.data() + (y * view.size.width + x) * channel_count) =
          (sum / (oversampling * oversampling) + 0.5F).max(0).min(255).cast<std::uint8_t>();
    }
  }
}

}  // namespace tangible
