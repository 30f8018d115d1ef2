#include "train/image_file.hpp"

#include <stb_image.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "geometry/box.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

class ImageFile {
 public:
  explicit ImageFile(const fs::path& path) : ImageFile(read_file(path, max_megabytes), path) {}
  ImageFile(std::string bytes, const fs::path& path) : path_(path), bytes_(std::move(bytes)) {
    // The decoder would fill the rest with grey.
    if (is_jpeg() && bytes_.find("\xFF\xD9", first_scan()) == std::string::npos)
      throw FileError(path, "the image is cut short");
  }

  [[nodiscard]] bool is_jpeg() const { return bytes_.starts_with("\xFF\xD8"); }

  [[nodiscard]] cv::Mat decode(int flags) const {
    cv::Mat image;
    try {
      if (!bytes_.empty())
        image = cv::imdecode(cv::_InputArray(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                             static_cast<int>(bytes_.size())),
                             flags);
    } catch (const cv::Exception& error) {
      throw FileError(path_, "the image is too large or damaged: " + error.err);
    }
    if (image.empty()) throw FileError(path_, "not an image, or damaged");
    return image;
  }

  /// OpenCV has no reader for this.
  [[nodiscard]] cv::Mat3b decode_targa() const {
    constexpr int max_side = 16384;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(bytes_.data());
    const auto count = static_cast<int>(bytes_.size());
    cv::Size size;
    const bool fits =
        stbi_info_from_memory(bytes, count, &size.width, &size.height, nullptr) != 0 &&
        std::max(size.width, size.height) <= max_side;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgb(
        fits ? stbi_load_from_memory(bytes, count, &size.width, &size.height, nullptr, 3) : nullptr,
        stbi_image_free);
    if (!rgb || size.empty()) throw FileError(path_, "the image is too large or damaged");
    cv::Mat3b bgr;
    cv::cvtColor(cv::Mat(size, CV_8UC3, rgb.get()), bgr, cv::COLOR_RGB2BGR);
    return bgr;
  }

 private:
  static constexpr std::size_t max_megabytes = 256;

  /// Of a JPEG: past the segments of known length, which may hold a whole thumbnail.
  [[nodiscard]] std::size_t first_scan() const {
    constexpr int start_of_scan = 0xDA;
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes_[at]); };
    std::size_t at = 2;
    while (at + 4 <= bytes_.size() && byte(at) == 0xFF && byte(at + 1) < 0xFF &&
           byte(at + 1) != start_of_scan)
      at += 2 + 256 * byte(at + 2) + byte(at + 3);
    return at;
  }

  fs::path path_;
  std::string bytes_;
};

cv::Mat3b on_white(cv::Mat bgra) {
  bgra.convertTo(bgra, CV_8U, bgra.depth() == CV_16U ? 1.0 / 257 : 1);
  cv::cvtColor(bgra, bgra, cv::COLOR_RGBA2mRGBA);
  cv::Mat3b bgr;
  cv::transform(bgra, bgr,
                cv::Matx<float, 3, 5>({1, 0, 0, -1, 255, 0, 1, 0, -1, 255, 0, 0, 1, -1, 255}));
  return bgr;
}

}  // namespace

cv::Mat3b read_photo(const fs::path& file, cv::Size labelled) {
  const ImageFile image(file);
  const auto fits = [&](const cv::Mat& photo) {
    return labelled.empty() || have_one_shape(photo.size(), labelled, 0.03);
  };
  const cv::Mat stored = image.is_jpeg() ? cv::Mat() : image.decode(cv::IMREAD_UNCHANGED);
  cv::Mat3b photo =
      stored.channels() == 4 ? on_white(stored) : cv::Mat3b(image.decode(cv::IMREAD_COLOR));
  if (fits(photo)) return photo;
  photo = read_texture(file);
  if (fits(photo)) return photo;
  throw FileError(file, cv::format("is %dx%d, and its labels are for %dx%d", photo.cols, photo.rows,
                                   labelled.width, labelled.height));
}

cv::Mat3b read_texture(const fs::path& file) {
  if (lower_case(file.extension()) == ".tga") return ImageFile(file).decode_targa();
  return ImageFile(file).decode(cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
}

cv::Mat3b decode_texture(std::string bytes, const fs::path& file) {
  return ImageFile(std::move(bytes), file).decode(cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
}

cv::Mat1b read_mask(const fs::path& file) {
  return ImageFile(file).decode(cv::IMREAD_ANYDEPTH) > 0;
}

}  // namespace tangible
