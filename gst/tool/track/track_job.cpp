#include "tool/track/track_job.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "core/file_error.hpp"
#include "tool/launch.hpp"
#include "tool/track/photo_source.hpp"
#include "trackers/chains.hpp"

namespace tangible {
namespace {

/// A window that falls behind would have frames dropped upstream, and so from the files too.
GstPadProbeReturn drop_qos(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer /*data*/) {
  return GST_EVENT_TYPE(gst_pad_probe_info_get_event(info)) == GST_EVENT_QOS ? GST_PAD_PROBE_DROP
                                                                             : GST_PAD_PROBE_OK;
}

}  // namespace

void TrackJob::Stopper::operator()(GstElement* pipeline) const {
  gst_element_set_state(pipeline, GST_STATE_NULL);
  gst_object_unref(pipeline);
}

TrackJob::TrackJob(std::string input, const std::vector<std::filesystem::path>& outputs,
                   const TrackSettings& settings)
    : input_(std::move(input)),
      quiet_(settings.quiet),
      max_frames_(settings.max_frames),
      pipeline_(GST_ELEMENT(gst_object_ref_sink(gst_pipeline_new(nullptr)))) {
  const std::filesystem::path file = VideoSource::path_of(input_);
  const bool stills = settings.options.contains("stills") || is_still_photo(file);
  source_ = append(
      nullptr,
      stills ? make_photo_source(file)
             : video_.emplace(input_, settings.mode.suited_to(settings.text("camera"))).bin());
  for (const std::filesystem::path& path : outputs) {
    const auto format = path == standard_output ? settings.printed_format : text_format_of(path);
    if (format) {
      texts_.emplace_back(path, *format);
    } else {
      videos_.emplace_back(path);
    }
  }
  GstElement* last = video_ && video_->is_camera() ? source_ : append_queue(source_);
  count_frames(last);
  GstElement* split = append(append_trackers(last, settings, stills), make_element("tee"));
  for (TextOutput& text : texts_) append(split, text.make_writer());
  if (!videos_.empty() || settings.show) append_video_outputs(split, settings.show);

  const GstStateChangeReturn change = gst_element_set_state(pipeline_.get(), GST_STATE_PAUSED);
  live_ = change == GST_STATE_CHANGE_NO_PREROLL;
  if (change != GST_STATE_CHANGE_FAILURE) {
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);
    return;
  }
  g_autoptr(GstMessage) error =
      gst_bus_pop_filtered(GST_ELEMENT_BUS(pipeline_.get()), GST_MESSAGE_ERROR);
  if (error != nullptr) fail(error);
  throw FileError(input_, "cannot be played");
}

GstElement* TrackJob::append(GstElement* previous, GstElement* element) {
  gst_bin_add(GST_BIN(pipeline_.get()), element);
  if (previous != nullptr && !gst_element_link(previous, element))
    throw std::runtime_error(std::string("cannot link ") + GST_ELEMENT_NAME(element));
  return element;
}

GstElement* TrackJob::append_queue(GstElement* previous) {
  return append(previous, make_bin("queue max-size-buffers=3 max-size-bytes=0 max-size-time=0"));
}

GstElement* TrackJob::append_trackers(GstElement* previous, const TrackSettings& settings,
                                      bool stills) {
  TrackSettings::Options options = settings.options;
  if (stills) options["stills"] = "true";
  const auto append_tracker = [&](const ChainKind& chain) {
    previous = append(previous, make_element(chain.info.name));
    for (const Parameter& parameter : chain.options()) {
      const auto given = options.find(parameter.option);
      if (given == options.end()) continue;
      if (std::holds_alternative<std::string>(parameter.initial)) {
        g_object_set(previous, parameter.name, given->second.c_str(), nullptr);
      } else {
        gst_util_set_object_arg(G_OBJECT(previous), parameter.name, given->second.c_str());
      }
    }
  };
  if (settings.hands) append_tracker(hand_chain());
  if (options.contains("objects")) append_tracker(object_chain());
  return previous;
}

void TrackJob::count_frames(GstElement* element) {
  const auto count = [](GstPad* pad, GstPadProbeInfo* info, gpointer job) {
    auto& self = *static_cast<TrackJob*>(job);
    if (++self.frames_ <= self.max_frames_ || self.max_frames_ == 0) return GST_PAD_PROBE_OK;
    gst_buffer_unref(gst_pad_probe_info_get_buffer(info));
    gst_pad_push_event(pad, gst_event_new_eos());
    GST_PAD_PROBE_INFO_FLOW_RETURN(info) = GST_FLOW_EOS;
    return GST_PAD_PROBE_HANDLED;
  };
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, count, this, nullptr);
}

void TrackJob::append_video_outputs(GstElement* split, bool show) {
  GstElement* drawn = append(append_queue(split), make_element("trackoverlay"));
  GstElement* upright = append(drawn, make_bin("videoconvert ! videoflip video-direction=auto"));
  GstElement* copies = append(upright, make_element("tee"));
  for (const PendingFile& file : videos_) append(append_queue(copies), make_video_writer(file));
  if (!show) return;
  window_ = append(append_queue(copies), make_bin("videoconvert ! autovideosink"));
  if (texts_.empty() && videos_.empty()) return;
  g_autoptr(GstPad) pad = gst_element_get_static_pad(copies, "sink");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, drop_qos, nullptr, nullptr);
}

bool TrackJob::advance(GstClockTime patience) {
  const auto news = static_cast<GstMessageType>(
      GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING | (quiet_ ? 0 : GST_MESSAGE_INFO));
  g_autoptr(GstMessage) message =
      gst_bus_timed_pop_filtered(GST_ELEMENT_BUS(pipeline_.get()), patience, news);
  if (message == nullptr) return false;
  if (message->type == GST_MESSAGE_ERROR) return handle_error(message);
  if (message->type == GST_MESSAGE_EOS) {
    commit();
    return true;
  }
  if (message->type == GST_MESSAGE_WARNING && is_from_video(message)) {
    video_->note(message);
  } else {
    std::cerr << "tangible: " << input_ << ": " << message_text(message) << '\n';
  }
  return false;
}

bool TrackJob::handle_error(GstMessage* error) {
  if (is_from_video(error) && frames_ > 0) {
    // A fault further on stops the source too, but that one's message has come first.
    if (std::exchange(draining_, true)) return false;
    video_->note(error);
    gst_element_send_event(video_->converter(), gst_event_new_eos());
    return false;
  }
  // Closing the window is an error to GStreamer. A video file could not be finished after it.
  if (!is_from_window(error) || !videos_.empty() || !(live_ || texts_.empty())) fail(error);
  commit();
  return true;
}

bool TrackJob::is_from_video(GstMessage* message) const {
  return video_ && gst_object_has_as_ancestor(message->src, GST_OBJECT(source_));
}

bool TrackJob::is_from_window(GstMessage* message) const {
  return window_ != nullptr && GST_STATE(window_) == GST_STATE_PLAYING &&
         gst_object_has_as_ancestor(message->src, GST_OBJECT(window_));
}

void TrackJob::fail(GstMessage* error) const {
  g_autofree char* location = nullptr;
  if (g_object_class_find_property(G_OBJECT_GET_CLASS(error->src), "location") != nullptr)
    g_object_get(error->src, "location", &location, nullptr);
  for (const PendingFile& file : videos_) {
    if (location != nullptr && file.draft() == location)
      throw FileError(file.destination(), message_text(error));
  }
  throw FileError(input_, message_text(error));
}

void TrackJob::commit() {
  gst_element_set_state(pipeline_.get(), GST_STATE_NULL);
  const bool was_stopped = max_frames_ > 0 && frames_ > max_frames_;
  const std::optional<std::string> damage =
      video_ && (draining_ || !was_stopped) ? video_->damage() : std::nullopt;
  if (damage && frames_ == 0) throw FileError(input_, *damage);
  std::string kept;
  const auto finish = [&](PendingFile& file) {
    if (damage) file.redirect(partial_name_for(file.destination()));
    file.commit();
    kept += (kept.empty() ? ". What was tracked is in " : " and ") + file.destination().string();
  };
  for (TextOutput& output : texts_) {
    if (PendingFile* file = output.flush()) finish(*file);
  }
  for (PendingFile& file : videos_) finish(file);
  if (damage) throw FileError(input_, *damage + kept);
}

double TrackJob::share_done() const {
  gint64 position = 0;
  gint64 duration = 0;
  if (!gst_element_query_position(pipeline_.get(), GST_FORMAT_TIME, &position) ||
      !gst_element_query_duration(source_, GST_FORMAT_TIME, &duration) || duration <= 0) {
    return 0;
  }
  return std::clamp(static_cast<double>(position) / duration, 0.0, 1.0);
}

bool TrackJob::stop_if_endless() {
  if (live_) gst_element_send_event(pipeline_.get(), gst_event_new_eos());
  return live_;
}

}  // namespace tangible
