#include <opencv2/core.hpp>
#include <sstream>
#include <utility>

#include "common/element.hpp"
#include "elements.hpp"
#include "source/camera_mode.hpp"

namespace tangible {
namespace {

class TrackCamSrc : public Element {
  static void init_camera_class(GstElementClass* type, const Element& /*prototype*/) {
    add_pad_template(type, GST_PAD_SRC, gst_caps_new_empty_simple("video/x-raw"));
    type->change_state = [](GstElement* bin, GstStateChange change) {
      auto& self = of<TrackCamSrc>(bin);
      if (change == GST_STATE_CHANGE_NULL_TO_READY && !self.guard([&] { self.start(); }))
        return GST_STATE_CHANGE_FAILURE;
      return GST_ELEMENT_CLASS(g_type_class_peek(GST_TYPE_BIN))->change_state(bin, change);
    };
  }

 public:
  static constexpr ElementInfo info{
      "trackcamsrc", "Camera for tracking",
      "Opens a V4L2 camera in a mode that is quick enough to track in"};
  static constexpr Family family{gst_bin_get_type, "Source/Video", init_camera_class};

 private:
  void declare(Parameters& parameters) override {
    parameters.file("device", device_, "The camera");
    parameters.text("size", size_, "The wanted size; the nearest that is quick enough is taken")
        .read_at_start();
    parameters.number("rate", rate_, 1, 1000, "The wanted frames a second").read_at_start();
    parameters.number("num-buffers", frames_, -1, INT_MAX, "Frames to end after; -1 for no end")
        .read_at_start();
  }

  void construct() override {
    output_ = gst_ghost_pad_new_no_target("src", GST_PAD_SRC);
    gst_element_add_pad(object(), output_);
  }

  GstElement* add(const char* factory) {
    GstElement* element = gst_element_factory_make(factory, nullptr);
    if (element == nullptr)
      throw PipelineError(std::string("install the GStreamer plugin that holds ") + factory);
    gst_bin_add(GST_BIN(object()), element);
    return element;
  }

  [[nodiscard]] cv::Size wanted_size() const {
    std::istringstream text(size_);
    cv::Size size;
    char between = 0;
    if (!(text >> size.width >> between >> size.height) || size.empty() ||
        g_ascii_tolower(between) != 'x' || !text.eof())
      throw PipelineError("the size '" + size_ + "' is not of the form 1280x720");
    return size;
  }

  void start() override {
    const cv::Size size = wanted_size();
    gst_ghost_pad_set_target(GST_GHOST_PAD(output_), nullptr);
    while (GList* earlier = GST_BIN_CHILDREN(object())) {
      gst_element_set_state(GST_ELEMENT(earlier->data), GST_STATE_NULL);
      gst_bin_remove(GST_BIN(object()), GST_ELEMENT(earlier->data));
    }
    GstElement* camera = add("v4l2src");
    g_object_set(camera, "device", device_.c_str(), "num-buffers", frames_, nullptr);
    const bool opens = gst_element_set_state(camera, GST_STATE_READY) != GST_STATE_CHANGE_FAILURE;
    g_autoptr(GstPad) camera_pad = gst_element_get_static_pad(camera, "src");
    g_autoptr(GstCaps) modes = gst_pad_query_caps(camera_pad, nullptr);
    gst_element_set_state(camera, GST_STATE_NULL);
    if (!opens) throw PipelineError(device_ + ": cannot be opened as a camera");
    g_autoptr(GstCaps) mode = choose_camera_mode(modes, size, rate_);
    if (mode == nullptr) throw PipelineError(device_ + ": gives neither usual raw video nor JPEG");

    GstElement* last = add("capsfilter");
    g_object_set(last, "caps", mode, nullptr);
    gst_element_link(camera, last);
    const GstStructure* chosen = gst_caps_get_structure(mode, 0);
    if (gst_structure_has_name(chosen, "image/jpeg")) {
      GstElement* decoder = add("jpegdec");
      gst_element_link(std::exchange(last, decoder), decoder);
    }
    g_autoptr(GstPad) pad = gst_element_get_static_pad(last, "src");
    gst_ghost_pad_set_target(GST_GHOST_PAD(output_), pad);
    announce(chosen);
  }

  void announce(const GstStructure* mode) {
    cv::Size size;
    int frames = 0;
    int seconds = 1;
    gst_structure_get(mode, "width", G_TYPE_INT, &size.width, "height", G_TYPE_INT, &size.height,
                      "framerate", GST_TYPE_FRACTION, &frames, &seconds, nullptr);
    const char* format = gst_structure_get_string(mode, "format");
    const std::string text = cv::format(
        "the camera gives %s of %dx%d at %d frames a second", format != nullptr ? format : "JPEG",
        size.width, size.height, cvRound(static_cast<double>(frames) / seconds));
    inform(text);
  }

  std::string device_ = "/dev/video0";
  std::string size_ = "1280x720";
  int rate_ = 30;
  int frames_ = -1;
  GstPad* output_ = nullptr;
};

}  // namespace

bool register_trackcamsrc(GstPlugin* plugin) { return Element::register_kind<TrackCamSrc>(plugin); }

}  // namespace tangible
