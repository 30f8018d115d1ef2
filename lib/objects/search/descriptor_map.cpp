#include "objects/search/descriptor_map.hpp"

namespace tangible {

DescriptorMap::DescriptorMap(cv::Size2f size) : size_(size), grid_(grid_for(size)) {
  Descriptor nothing;
  nothing.fill(128);
  cells_.assign(grid_.area() + 1, nothing);
}

void PictureDescriber::describe(const FrameView& picture, const Exposure& exposure,
                                const cv::Rect& cells, DescriptorMap& map) {
  constexpr int side = DescriptorMap::cell_side;
  constexpr int field = ObjectNetworks::picture_field;
  const cv::Size size = (cells.size() - cv::Size(1, 1)) * side + cv::Size(field, field);
  const Point corner = Point(cells.tl() * side) + Point(side - field, side - field) / 2;
  const Point scale(picture.size().width / map.size().width,
                    picture.size().height / map.size().height);
  reader_.read(
      picture,
      {corner.x * scale.x, corner.y * scale.y, size.width * scale.x, size.height * scale.y}, size,
      planes_);
  runner_.resize(size);
  for (int y = 0; y < size.height; ++y) exposure.write_row(planes_, y, runner_.input_row(y));
  runner_.run();
  for (int index = 0; index < cells.area(); ++index)
    map[cells.tl() + cv::Point(index % cells.width, index / cells.width)] =
        rounded_descriptor(runner_.output(index));
}

}  // namespace tangible
