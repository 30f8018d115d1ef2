#include "common/neighbours.hpp"

#include <utility>

namespace tangible {
namespace {

GstPad* first_internal_link(GstPad* pad) {
  g_autoptr(GstIterator) links = gst_pad_iterate_internal_links(pad);
  g_auto(GValue) link = G_VALUE_INIT;
  const bool found = links != nullptr && gst_iterator_next(links, &link) == GST_ITERATOR_OK;
  return found ? GST_PAD(g_value_dup_object(&link)) : nullptr;
}

}  // namespace

void visit_neighbours(GstPad* pad, const std::function<bool(GstElement*)>& visit) {
  constexpr int most_steps = 1000;  // a pipeline may have a loop
  g_autoptr(GstPad) peer = gst_pad_get_peer(pad);
  for (int step = 0; peer != nullptr && step < most_steps; ++step) {
    g_autoptr(GstElement) element = gst_pad_get_parent_element(peer);
    if (element != nullptr && !visit(element)) return;
    g_autoptr(GstPad) other_side = first_internal_link(peer);
    gst_object_unref(
        std::exchange(peer, other_side != nullptr ? gst_pad_get_peer(other_side) : nullptr));
  }
}

std::string_view kind_of(GstElement* element) {
  GstElementFactory* factory = gst_element_get_factory(element);
  return factory != nullptr ? GST_OBJECT_NAME(factory) : "";
}

std::optional<GstVideoOrientationMethod> flip_method_of(GstElement* element) {
  if (!GST_IS_VIDEO_DIRECTION(element) || GST_IS_BIN(element)) return std::nullopt;
  GstVideoOrientationMethod method = GST_VIDEO_ORIENTATION_IDENTITY;
  g_object_get(element, "video-direction", &method, nullptr);
  return method;
}

Orientation orientation_of(GstVideoOrientationMethod method) {
  const auto is = [&](auto... methods) { return ((method == methods) || ...); };
  return {is(GST_VIDEO_ORIENTATION_90R, GST_VIDEO_ORIENTATION_90L, GST_VIDEO_ORIENTATION_UL_LR,
             GST_VIDEO_ORIENTATION_UR_LL),
          is(GST_VIDEO_ORIENTATION_90R, GST_VIDEO_ORIENTATION_180, GST_VIDEO_ORIENTATION_HORIZ,
             GST_VIDEO_ORIENTATION_UR_LL),
          is(GST_VIDEO_ORIENTATION_90L, GST_VIDEO_ORIENTATION_180, GST_VIDEO_ORIENTATION_VERT,
             GST_VIDEO_ORIENTATION_UR_LL)};
}

bool is_mirrored_beyond(GstPad* pad) {
  bool mirrored = false;
  visit_neighbours(pad, [&](GstElement* element) {
    if (const auto method = flip_method_of(element))
      mirrored = mirrored != orientation_of(*method).is_mirror_image();
    return true;
  });
  return mirrored;
}

bool is_turned_before(GstPad* pad) {
  bool turned = false;
  visit_neighbours(pad, [&](GstElement* element) {
    const auto method = flip_method_of(element).value_or(GST_VIDEO_ORIENTATION_IDENTITY);
    turned = method == GST_VIDEO_ORIENTATION_AUTO || method == GST_VIDEO_ORIENTATION_180 ||
             orientation_of(method).transposed;
    // A tag that comes from a decoder or from taginject is newer than what lies before that.
    return !turned && kind_of(element) != "taginject" && !GST_IS_VIDEO_DECODER(element);
  });
  return turned;
}

bool has_only_idle_flips_before(GstPad* pad, const Orientation& tag) {
  int idle = 0;
  bool others = false;
  visit_neighbours(pad, [&](GstElement* element) {
    const std::string_view kind = kind_of(element);
    if (const auto method = flip_method_of(element)) {
      ++idle;
      others = !(method == GST_VIDEO_ORIENTATION_AUTO ? tag : orientation_of(*method)).is_upright();
    } else if (std::string_view(G_OBJECT_TYPE_NAME(element)).starts_with("Tangible-")) {
      return kind == "trackoverlay";
    } else {
      others = !GST_IS_BIN(element) && kind != "videoconvert" && kind != "capsfilter" &&
               kind != "queue" && kind != "tee" && kind != "identity" && kind != "videorate";
    }
    return !others;
  });
  return idle > 0 && !others;
}

}  // namespace tangible
