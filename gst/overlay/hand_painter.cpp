#include "overlay/hand_painter.hpp"

#include "hands/names.hpp"
#include "hands/particles/shape_filter.hpp"

namespace tangible {
namespace {

void paint_flow(const FlowField& flow, Canvas& canvas) {
  constexpr float exaggeration = 2;
  for (int y = 0; y < flow.shift.rows; ++y) {
    for (int x = 0; x < flow.shift.cols; ++x) {
      const Point from = FlowField::middle_of({x, y});
      canvas.line(from, from + flow.shift(y, x) * exaggeration, white.faded(0.8), 0.6);
    }
  }
}

void paint_skeleton(const Skeleton& skeleton, Colour colour, Canvas& canvas) {
  const float thickness = std::clamp(longer_side(skeleton.box()) / 70, 0.5F, 1.3F);
  const auto bone = [&](int from, int to) {
    canvas.line(skeleton.joints[from], skeleton.joints[to], colour, thickness);
  };
  for (int joint = 1; joint < Skeleton::joint_count; ++joint) {
    const bool inner_palm =
        joint == Skeleton::base_of(Skeleton::middle) || joint == Skeleton::base_of(Skeleton::ring);
    if (!inner_palm) bone(Skeleton::parent_of(joint), joint);
  }
  for (int finger = Skeleton::index; finger < Skeleton::little; ++finger)
    bone(Skeleton::base_of(finger), Skeleton::base_of(finger + 1));
  canvas.dots(skeleton.joints, white, thickness);
}

}  // namespace

void HandPainter::declare(Parameters& parameters) {
  parameters.number("trail", trail_seconds_, 0, 10, "The length of the trails, in seconds");
  parameters.flag("flow", flow_, "Draw the optical flow");
  parameters.flag("particles", particles_, "Draw shapepf's particles");
}

void HandPainter::paint(const Results& results, double time, Layers layers, Canvas& canvas) {
  const auto* motion = results.find<Motion>();
  if (motion != nullptr && layers.masks) canvas.tint(motion->foreground, motion_blue);
  if (const auto* skin = results.find<Skin>(); skin != nullptr && layers.masks)
    canvas.tint(skin->mask, skin_pink);
  if (motion != nullptr && flow_) paint_flow(motion->flow, canvas);
  if (const auto* macs = results.find<MacsHand>(); macs != nullptr && particles_)
    canvas.dots(macs->particles, yellow, 0.7);
  if (const auto* candidates = results.find<Candidates>();
      candidates != nullptr && layers.candidates) {
    for (const Candidate& candidate : candidates->list)
      canvas.box(candidate.box, yellow.faded(0.35 + 0.65 * candidate.score),
                 0.5 + 0.5 * candidate.score);
  }
  if (const auto* detections = results.find<NeuralDetections>();
      detections != nullptr && layers.candidates) {
    for (const auto& detection : detections->list) {
      if (detection.is_hand()) paint_skeleton(*detection.skeleton, yellow, canvas);
    }
  }
  if (const auto* hands = results.find<Hands>()) {
    paint_hands(*hands, time, canvas);
  } else if (const auto* macs = results.find<MacsHand>()) {
    paint_hands({macs->hands()}, time, canvas);
  }
}

void HandPainter::paint_hands(const Hands& hands, double time, Canvas& canvas) {
  constexpr std::size_t max_footprints = 600;
  constexpr float thickness = 1.4F;
  constexpr double swipe_shown_seconds = 0.7;
  std::erase_if(traces_, [&](const auto& trace) {
    return std::ranges::count(hands.list, trace.first, &Hand::id) == 0;
  });
  for (const Hand& hand : hands.list) {
    const Colour colour = colour_of(hand.id);
    Trace& trace = traces_[hand.id];
    std::deque<Footprint>& trail = trace.trail;
    trail.push_back({centre(hand.box), time});
    while (trail.size() > max_footprints || time - trail.front().time > trail_seconds_)
      trail.pop_front();
    for (std::size_t index = 1; index < trail.size(); ++index) {
      canvas.line(trail[index - 1].place, trail[index].place, colour,
                  0.3 + thickness * index / trail.size());
    }
    std::string text = "hand " + std::to_string(hand.id);
    if (hand.skeleton) {
      paint_skeleton(*hand.skeleton, colour, canvas);
      text = side_of(*hand.skeleton) + (" " + text);
    } else {
      canvas.dots({&trail.back().place, 1}, colour, 2);
    }
    if (hand.posture) text += std::string(": ") + name_of(*hand.posture);
    if (hand.swipe) trace.swipe = {*hand.swipe, time};
    if (trace.swipe && time - trace.swipe->second < swipe_shown_seconds)
      text += std::string(", swipe ") + name_of(trace.swipe->first);
    canvas.box(hand.box, colour, hand.skeleton ? thickness / 2 : thickness);
    canvas.label(text, hand.box.tl() - Point(thickness / 2, 0), colour);
  }
}

}  // namespace tangible
