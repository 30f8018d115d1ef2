/* Reads typed results from an appsink.
 *
 *   cc appsink.c $(pkg-config --cflags --libs tangible-gst gstreamer-app-1.0) -o appsink
 *   ./appsink 'trackcamsrc ! handtracker'
 */
#include <gst/app/gstappsink.h>
#include <tangible/gst.h>

static void show(GstBuffer* buffer) {
  g_autoptr(TangibleResults) results = tangible_buffer_get_results(buffer);
  if (results == NULL) return;
  for (size_t index = 0; index < tangible_results_hand_count(results); ++index) {
    const TangibleHand* hand = tangible_results_hand(results, index);
    g_print("hand %d at %.1f %.1f %s\n", hand->id, hand->centre.x, hand->centre.y, hand->gesture);
  }
  for (size_t index = 0; index < tangible_results_object_count(results); ++index) {
    const TangibleObject* object = tangible_results_object(results, index);
    g_print("%s %d is %.3f m away\n", object->label, object->id, object->pose.translation[2]);
  }
  int width = 0;
  int height = 0;
  g_autoptr(GBytes) skin = tangible_buffer_get_mask(buffer, "skin", &width, &height);
  if (skin != NULL) g_print("skin mask of %dx%d\n", width, height);
}

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  const char* start = argc > 1 ? argv[1] : "tracktestsrc num-buffers=30 ! handtracker";
  g_autofree char* description =
      g_strconcat(start, " ! appsink name=sink max-buffers=2 sync=false", NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GstElement) pipeline = gst_parse_launch(description, &error);
  if (error == NULL) {
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "sink");
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    for (gboolean ended = FALSE; !ended && error == NULL;) {
      g_autoptr(GstSample) sample =
          gst_app_sink_try_pull_sample(GST_APP_SINK(sink), GST_SECOND / 10);
      if (sample != NULL) show(gst_sample_get_buffer(sample));
      ended = sample == NULL && gst_app_sink_is_eos(GST_APP_SINK(sink));
      g_autoptr(GstMessage) failure =
          gst_bus_pop_filtered(GST_ELEMENT_BUS(pipeline), GST_MESSAGE_ERROR);
      if (failure != NULL) gst_message_parse_error(failure, &error, NULL);
    }
    gst_element_set_state(pipeline, GST_STATE_NULL);
  }
  if (error != NULL) g_printerr("%s\n", error->message);
  return error != NULL;
}
