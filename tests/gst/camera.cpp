#include <gst/base/gstbasesrc.h>

#include <utility>

#include "source/camera_mode.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"

namespace tangible::test {

static const char*& offered_modes() {
  static const char* modes = nullptr;
  return modes;
}

/// Puts a videotestsrc with those modes in the place of v4l2src.
static void plug_in_camera(const char* modes) {
  if (std::exchange(offered_modes(), modes) != nullptr) return;
  Pipeline loader("videotestsrc name=source ! fakesink");
  GTypeQuery parent;
  g_type_query(G_OBJECT_TYPE(loader.element("source")), &parent);
  const GClassInitFunc init = [](gpointer type, gpointer) {
    G_OBJECT_CLASS(type)->set_property = [](GObject*, guint, const GValue*, GParamSpec*) {};
    g_object_class_install_property(G_OBJECT_CLASS(type), 1,
                                    g_param_spec_string("device", "", "", "", G_PARAM_WRITABLE));
    GST_BASE_SRC_CLASS(type)->get_caps = [](GstBaseSrc*, GstCaps* filter) {
      g_autoptr(GstCaps) caps = gst_caps_from_string(offered_modes());
      return filter != nullptr ? gst_caps_intersect(filter, caps) : gst_caps_ref(caps);
    };
  };
  g_autoptr(GstPluginFeature) real = gst_registry_lookup_feature(gst_registry_get(), "v4l2src");
  if (real != nullptr) gst_registry_remove_feature(gst_registry_get(), real);
  gst_element_register(nullptr, "v4l2src", GST_RANK_NONE,
                       g_type_register_static_simple(parent.type, "FakeCamera", parent.class_size,
                                                     init, parent.instance_size, nullptr, {}));
}

static std::string mode_of(const std::string& properties) {
  Pipeline pipeline("trackcamsrc num-buffers=2 " + properties + " ! macsflow ! fakesink");
  std::string said;
  pipeline.listen([&](GstMessage* message) {
    if (message->type == GST_MESSAGE_INFO)
      said = gst_structure_get_string(gst_message_get_structure(message), "debug");
  });
  const std::string failure = pipeline.run();
  return failure.empty() ? said : failure;
}

TEST(a_camera_is_opened_in_a_mode_that_is_quick_enough) {
  plug_in_camera(
      "video/x-raw,format=YUY2,width=1920,height=1080,framerate=5/1;"
      "video/x-raw,format=YUY2,width=1280,height=720,framerate={10/1,5/1};"
      "video/x-raw,format=YUY2,width=640,height=480,framerate={60/1,30/1,15/1};"
      "video/x-raw,format=YUY2,width=640,height=360,framerate={30/1,15/1}");
  ASSERT_CONTAINS(mode_of(""), "YUY2 of 640x360 at 30");
  ASSERT_CONTAINS(mode_of("size=1024x768"), "640x480 at 30");
  ASSERT_CONTAINS(mode_of("rate=60"), "640x480 at 60");
  ASSERT_CONTAINS(mode_of("size=1920x1080 rate=5"), "1920x1080 at 5");
  ASSERT_CONTAINS(mode_of("size=large"), "of the form 1280x720");
}

TEST(a_camera_that_is_quick_only_in_jpeg_is_asked_for_that) {
  gst_init(nullptr, nullptr);
  g_autoptr(GstCaps) modes = gst_caps_from_string(
      "video/x-raw,format=YUY2,width=1920,height=1080,framerate=5/1;"
      "video/x-raw,format=YUY2,width=640,height=480,framerate=30/1;"
      "video/x-h264,width=1280,height=720,framerate=30/1;"
      "image/jpeg,width=1920,height=1080,framerate=30/1;"
      "image/jpeg,width=1280,height=720,framerate={60/1,30/1}");
  g_autoptr(GstCaps) chosen = choose_camera_mode(modes, {1280, 720}, 30);
  g_autofree char* text = gst_caps_to_string(chosen);
  ck_assert_str_eq(text, "image/jpeg, width=(int)1280, height=(int)720, framerate=(fraction)30/1");
}

TEST(a_slow_mode_that_v4l2src_chose_is_warned_of) {
  plug_in_camera("video/x-raw,format=YUY2,width=320,height=240,framerate=5/1");
  Pipeline pipeline("v4l2src num-buffers=2 ! decodebin ! macsflow ! skinseg ! fakesink");
  pipeline.run();
  ck_assert_uint_eq(pipeline.warnings().size(), 1);
  ASSERT_CONTAINS(pipeline.warnings()[0], "trackcamsrc");
}

}  // namespace tangible::test
