#include "objects/object_painter.hpp"

#include "objects/change/change_segmenter.hpp"
#include "objects/objects.hpp"

namespace tangible {

void ObjectPainter::paint(const Results& results, Layers layers, Canvas& canvas) {
  constexpr std::array<Colour, 3> axis_colours{{{1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.3, 0.5, 1}}};
  constexpr float thickness = 0.9F;
  if (const auto* change = results.find<Change>(); change != nullptr && layers.masks) {
    canvas.tint(change->mask, motion_blue);
    for (const Box& region : change->regions) canvas.box(region, white, 0.6);
  }
  if (const auto* offered = results.find<ObjectCandidates>();
      offered != nullptr && layers.candidates) {
    for (const auto& candidate : offered->list) canvas.box(candidate.box, yellow, 1);
  }
  const auto* objects = results.find<Objects>();
  if (objects == nullptr) return;
  for (const TrackedObject& object : objects->list) {
    canvas.box(object.box, colour_of(object.id), thickness);
    for (int axis = 0; axis < 3; ++axis)
      canvas.line(object.axes[0], object.axes[axis + 1], axis_colours[axis], thickness);
    canvas.label(object.label + " " + std::to_string(object.id),
                 object.box.tl() - Point(thickness / 2, 0), colour_of(object.id));
  }
  for (const Pointing& pointing : objects->pointing) {
    canvas.line(pointing.from, pointing.to, white, 0.7);
    canvas.dots({&pointing.to, 1}, white, 2);
  }
}

}  // namespace tangible
