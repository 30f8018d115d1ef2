#include "objects/recognise/recogniser.hpp"

#include "geometry/median.hpp"
#include "learn/logistic.hpp"

namespace tangible {
namespace {

constexpr float subject_share = 0.6F;

/// Fills the ellipse in the box with the patch's usual colour, which is the table's.
void paint_out(const Box& box, ColourPlanes& patch) {
  constexpr int sample_step = 4;
  const cv::Rect area = cells_under(box, 1, patch.size());
  for (Plane<std::uint8_t>& plane : patch.rgb) {
    std::vector<float> samples;
    for (int y = sample_step / 2; y < plane.height(); y += sample_step) {
      for (int x = sample_step / 2; x < plane.width(); x += sample_step)
        samples.push_back(plane[y][x]);
    }
    const auto usual = static_cast<std::uint8_t>(median(samples));
    for (int y = area.y; y < area.br().y; ++y) {
      for (int x = area.x; x < area.br().x; ++x) {
        const Point offset = Point(x + 0.5F, y + 0.5F) - centre(box);
        if (length({offset.x / (box.width + 1), offset.y / (box.height + 1)}) < 0.5F)
          plane[y][x] = usual;
      }
    }
  }
}

}  // namespace

Matrix3 NetworkLayout::axes_of(const KnownObject& object) {
  return object.symmetry_axis ? rotation_from_columns(*object.symmetry_axis, Vector3::UnitZ())
                              : Matrix3::Identity();
}

Recognition Recogniser::look(const FrameView& frame, const Box& proposal, int object,
                             std::span<const Box> known) {
  // The network knows only square pixels, so it works in a frame that is widened to have them.
  const auto aspect = static_cast<float>(frame.pixel_aspect);
  const auto widened = [](const Box& box, float factor) {
    return Box(box.x * factor, box.y, box.width * factor, box.height);
  };
  const Box square = square_of(widened(proposal, aspect));
  const cv::Mat3f patch = network_.input();
  const Box region = widened(square_around(centre(square), context * square.width), 1 / aspect);
  reader_.read(frame, region, patch.size(), planes_);
  for (const Box& box : known) {
    const bool is_subject =
        box.contains(centre(proposal)) && longer_side(box) > subject_share * longer_side(proposal);
    const Point scale(patch.cols / region.width, patch.rows / region.height);
    const Box within = box - region.tl();
    if (!is_subject && !(box & region).empty())
      paint_out(
          {within.x * scale.x, within.y * scale.y, within.width * scale.x, within.height * scale.y},
          planes_);
  }
  write_patch(planes_, bounds_of(patch.size()), cast_kept, resampler_, patch);
  network_.run();
  const std::span<const float> output = network_.outputs(0, layout_.translation(0));

  std::vector<float> classes(output.begin(), output.begin() + layout_.class_count());
  softmax(classes);
  Recognition recognition;
  recognition.object = object != any_object
                           ? object
                           : static_cast<int>(std::max_element(classes.begin() + 1, classes.end()) -
                                              classes.begin() - 1);
  recognition.score = classes[recognition.object + 1];
  recognition.background = classes[0];
  recognition.box = widened(decode_box(output.subspan(layout_.box()), square), 1 / aspect);

  const int first = layout_.translation(recognition.object);
  const auto own = network_.outputs(first, NetworkLayout::object_size);
  const auto bounded = [&](int index) { return std::clamp(own[index], -3.0F, 3.0F); };
  recognition.middle = centre(proposal) + Point(bounded(0) / aspect, bounded(1)) * square.width;
  recognition.radius = square.width / std::exp(bounded(2));

  const auto guess = [&](int index) {
    return &own[layout_.guess(recognition.object, index) - first];
  };
  const float* likeliest = guess(0);
  for (int index = 1; index < NetworkLayout::guess_count; ++index) {
    if (*guess(index) > *likeliest) likeliest = guess(index);
  }
  recognition.rotation = rotation_from_columns(Vector3(likeliest + 1), Vector3(likeliest + 4)) *
                         NetworkLayout::axes_of(model_->objects[recognition.object]).transpose();
  return recognition;
}

Recognition Recogniser::look_closely(const FrameView& frame, const Box& proposal, int object,
                                     std::span<const Box> known) {
  constexpr float worth_another_look = 0.15F;
  constexpr float centred = 0.8F;
  Box looked_at = proposal;
  Recognition recognition = look(frame, looked_at, object, known);
  for (int looks = 1; looks < 4 && recognition.score > worth_another_look &&
                      overlap(square_of(recognition.box), square_of(looked_at)) < centred;
       ++looks) {
    looked_at = recognition.box;
    recognition = look(frame, looked_at, object, known);
  }
  return recognition;
}

}  // namespace tangible
