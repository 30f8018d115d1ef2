#include "overlay/object_painter.hpp"

#include <glib.h>

#include "objects/change/change_segmenter.hpp"
#include "overlay/mesh_reader.hpp"

namespace tangible {
namespace {

constexpr float thickness = 0.9F;

void paint_outline(const TrackedObject& object, Canvas& canvas) {
  constexpr std::array<Colour, 3> axis_colours{{{1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.3, 0.5, 1}}};
  canvas.box(object.box, colour_of(object.id), thickness);
  for (int axis = 0; axis < 3; ++axis)
    canvas.line(object.axes[0], object.axes[axis + 1], axis_colours[axis], thickness);
  canvas.label(object.label + " " + std::to_string(object.id),
               object.box.tl() - Point(thickness / 2, 0), colour_of(object.id));
}

void paint_ray(const std::array<Point, 2>& ray, bool hits, Canvas& canvas) {
  canvas.line(ray[0], ray[1], hits ? yellow : white.faded(0.6), hits ? 1 : 0.6);
  if (hits) canvas.dots({&ray[1], 1}, yellow, 2);
}

/// All get a box. Labels would hide each other, so only the likeliest in each place gets one.
void paint_refusals(std::vector<Refusal> refusals, Canvas& canvas) {
  constexpr Colour red{1, 0.3, 0.3};
  std::ranges::stable_sort(refusals, std::greater(), &Refusal::probability);
  std::vector<Box> labelled;
  for (const Refusal& refusal : refusals) {
    canvas.box(refusal.box, red.faded(0.6), thickness / 2);
    if (std::ranges::any_of(labelled,
                            [&](const Box& box) { return containment(box, refusal.box) > 0.3F; }))
      continue;
    labelled.push_back(refusal.box);
    canvas.label(refusal.label + " " + std::to_string(cvRound(100 * refusal.probability)) +
                     "%: " + Refusal::describe(refusal.reason),
                 refusal.box.tl(), red);
  }
}

}  // namespace

void ObjectPainter::declare(Parameters& parameters) {
  parameters.text(
      "meshes", meshes_,
      "Virtual meshes to draw on objects, as LABEL=MESH;... A mesh is a file, or @house, "
      "@offices, @tower or @buildings. The label * means all objects but pointers");
  parameters.flag("fit-meshes", fit_,
                  "Scale each mesh to its object and stand it on its base; false takes it as it "
                  "is, in metres in the object's frame");
}

/// A fault stops a pipeline that is starting. One that is playing keeps its meshes and shows it.
void ObjectPainter::rebind() {
  try {
    bindings_.bind(meshes_, read_mesh);
    fault_.clear();
  } catch (const std::exception& error) {
    if (!tried_) throw;
    g_autofree char* text = g_utf8_make_valid(error.what(), -1);
    fault_ = text;
    g_message("trackoverlay keeps its earlier meshes: %s", text);
  }
  tried_ = meshes_;
}

void ObjectPainter::paint_objects(const Objects& objects, Canvas& canvas) {
  const auto sprites = virtual_meshes_.render(objects, bindings_, fit_, canvas.frame_size());
  for (const auto& sprite : sprites) canvas.image(sprite.bgra, sprite.corner);
  for (const TrackedObject& object : objects.list) {
    if (std::ranges::count(sprites, object.id, &VirtualMeshes::Sprite::id) > 0) continue;
    if (std::ranges::count(objects.pointing, object.id, &Pointing::target_id) > 0)
      canvas.box(object.box, yellow.faded(0.7), 4 * thickness);
    paint_outline(object, canvas);
  }
  for (const TrackedObject& object : objects.list) {
    const bool hits = std::ranges::count(objects.pointing, object.id, &Pointing::pointer_id) > 0;
    if (object.ray) paint_ray(*object.ray, hits, canvas);
  }
}

void ObjectPainter::paint(const Results& results, Layers layers, Canvas& canvas) {
  if (tried_ != meshes_) rebind();
  if (const auto* change = results.find<Change>(); change != nullptr && layers.masks) {
    canvas.tint(change->mask, motion_blue);
    for (const Box& region : change->regions) canvas.box(region, white, 0.6);
  }
  if (const auto* offered = results.find<ObjectCandidates>();
      offered != nullptr && layers.candidates) {
    for (const auto& candidate : offered->list) canvas.box(candidate.box, yellow, 1);
  }
  if (const auto* objects = results.find<Objects>()) {
    if (layers.candidates) paint_refusals(objects->refusals, canvas);
    paint_objects(*objects, canvas);
  }
  if (!fault_.empty()) canvas.label(fault_, {}, yellow);
}

}  // namespace tangible
