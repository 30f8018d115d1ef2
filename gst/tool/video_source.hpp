#pragma once

#include <gst/gst.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace tangible {

/// What is wanted of a camera; see trackcamsrc.
struct CameraMode {
  /// With the size of that camera file, if it has none and there is one. Throws FileError.
  [[nodiscard]] CameraMode suited_to(const std::filesystem::path& camera_file) const;

  std::string size;  ///< empty for the usual
  int rate = 30;
};

/// A file, URI or camera, decoded. Other streams than its first video are ignored.
class VideoSource {
 public:
  /// Throws FileError for an input that is not there; later faults are bus errors.
  VideoSource(const std::string& file_uri_or_device, const CameraMode& mode);

  /// The path that an input stands for, also as a file: URI.
  static std::filesystem::path path_of(const std::string& file_uri_or_device);

  /// Floating, until it is added to a pipeline. Its "src" pad gives raw video as it is stored.
  [[nodiscard]] GstElement* bin() const { return bin_; }
  /// The last element in the bin, whose sink pad has the video as it was decoded.
  [[nodiscard]] GstElement* converter() const { return converter_; }
  /// A camera never ends by itself.
  [[nodiscard]] bool is_camera() const { return is_camera_; }

  /// Give it each warning and error from inside the bin.
  void note(GstMessage* message);
  /// Why frames were missing from a file, if that is known. Ask at its end.
  [[nodiscard]] std::optional<std::string> damage() const;

 private:
  class DecoderWatch;

  GstElement* bin_ = nullptr;
  GstElement* converter_ = nullptr;
  bool is_camera_ = false;
  std::optional<std::filesystem::path> file_;
  std::shared_ptr<DecoderWatch> watch_;
  std::optional<std::string> complaint_;
};

/// A floating element. Throws if its plugin is not installed.
GstElement* make_element(const char* factory);

/// The text of an error, a warning or a piece of information.
std::string message_text(GstMessage* message);

}  // namespace tangible
