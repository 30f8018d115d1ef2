#include "tool/track/photo_source.hpp"

#include <gst/app/gstappsrc.h>

#include <set>

#include "core/file_error.hpp"
#include "core/text.hpp"
#include "tool/training_module.hpp"
#include "tool/video_source.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

struct Photos {
  decltype(&tangible_read_photo) read;
  std::vector<fs::path> files;
  std::size_t next = 0;
};

/// Some of these cannot be read, and that is better said than passed over.
bool is_picture(const fs::path& file) {
  static const std::set<std::string> extensions{".avif", ".bmp", ".gif",  ".heic", ".heif", ".jfif",
                                                ".jp2",  ".jpe", ".jpeg", ".jpg",  ".jxl",  ".pgm",
                                                ".png",  ".ppm", ".tif",  ".tiff", ".webp"};
  return extensions.contains(lower_case(file.extension()));
}

std::vector<fs::path> photos_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (is_picture(file) && !file.filename().string().starts_with('.')) files.push_back(file);
  }
  if (files.empty()) throw FileError(folder, "holds no photos");
  std::ranges::sort(files);
  return files;
}

void push_next(GstAppSrc* source, Photos& photos) {
  cv::Mat photo;
  photos.read(photos.files[photos.next].c_str(), &photo);
  g_autoptr(GstBuffer) buffer = gst_buffer_new_memdup(photo.data, photo.total() * photo.elemSize());
  GST_BUFFER_PTS(buffer) = photos.next++ * GST_SECOND;
  GST_BUFFER_DURATION(buffer) = GST_SECOND;
  g_autoptr(GstCaps) caps = gst_caps_new_simple(
      "video/x-raw", "format", G_TYPE_STRING, "BGRx", "width", G_TYPE_INT, photo.cols, "height",
      G_TYPE_INT, photo.rows, "framerate", GST_TYPE_FRACTION, 1, 1, nullptr);
  g_autoptr(GstSample) sample = gst_sample_new(buffer, caps, nullptr, nullptr);
  gst_app_src_push_sample(source, sample);
}

}  // namespace

bool is_still_photo(const fs::path& file) {
  std::error_code unreadable;
  return is_picture(file) && lower_case(file.extension()) != ".gif" &&
         fs::is_regular_file(file, unreadable);
}

GstElement* make_photo_source(const fs::path& folder_or_photo) {
  auto photos = std::make_unique<Photos>(
      Photos{training_function<decltype(tangible_read_photo)>("tangible_read_photo"),
             fs::is_directory(folder_or_photo) ? photos_in(folder_or_photo)
                                               : std::vector{folder_or_photo}});
  GstElement* source = make_element("appsrc");
  g_object_set(source, "format", GST_FORMAT_TIME, "duration",
               guint64{photos->files.size() * GST_SECOND}, nullptr);
  GstAppSrcCallbacks callbacks{};
  callbacks.need_data = [](GstAppSrc* from, guint, gpointer data) {
    Photos& left = *static_cast<Photos*>(data);
    try {
      if (left.next < left.files.size()) return push_next(from, left);
      gst_app_src_end_of_stream(from);
    } catch (const std::exception& error) {
      GST_ELEMENT_ERROR(from, RESOURCE, READ, ("%s", error.what()), (nullptr));
    }
  };
  gst_app_src_set_callbacks(GST_APP_SRC(source), &callbacks, photos.release(),
                            [](gpointer data) { delete static_cast<Photos*>(data); });
  return source;
}

}  // namespace tangible
