#include "objects/train/views_table.hpp"

#include "core/csv.hpp"
#include "core/file_error.hpp"
#include "core/files.hpp"
#include "objects/recognise/recogniser.hpp"
#include "train/image_file.hpp"
#include "train/picture.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

ViewsTable::Row read_view(const CsvRow& fields, const fs::path& folder, bool whole_frame) {
  const auto text = [&](const std::string& title) {
    if (fields.text(title).empty()) fields.refuse("'" + title + "' is empty");
    return fields.text(title);
  };
  const auto number = [&](const std::string& title) {
    if (std::abs(fields.number(title)) > 1e6) fields.refuse("'" + title + "' is out of range");
    return static_cast<float>(fields.number(title));
  };
  ViewsTable::Row row{folder / portable_path(text("file")), text("label"), {}, {}, Vector3::Zero()};
  const Eigen::Vector4f quaternion{number("qx"), number("qy"), number("qz"), number("qw")};
  if (std::abs(quaternion.norm() - 1) > 0.05F)
    fields.refuse("qx, qy, qz, qw are not a unit quaternion");
  row.rotation = Eigen::Quaternionf(quaternion.normalized()).toRotationMatrix();
  if (!whole_frame) return row;
  row.box = {number("x"), number("y"), number("w"), number("h")};
  row.translation = {number("tx"), number("ty"), number("tz")};
  if (std::min(row.box.width, row.box.height) < 2)
    fields.refuse("the box is empty; it is in pixels");
  if (row.translation.z() < 0.01F || row.translation.z() > 20)
    fields.refuse("tz is not a distance in metres");
  return row;
}

}  // namespace

ViewsTable ViewsTable::read(const fs::path& path) {
  ViewsTable table;
  read_csv(path, {.titles = {"file", "label"}, .max_megabytes = 32}, [&](const CsvRow& fields) {
    if (!table.camera && (fields.has("tz") || fields.has("w")))
      table.camera = Camera::load(path.parent_path() / "camera.json");
    if (table.rows.size() == max_rows)
      throw FileError(path, "has more than " + std::to_string(max_rows) + " views");
    table.rows.push_back(read_view(fields, path.parent_path(), table.camera.has_value()));
  });
  if (table.rows.empty()) throw FileError(path, "lists no views");
  return table;
}

cv::Mat3b ViewsTable::photo_in(const fs::path& file) const {
  return kept_form(read_photo(file, camera ? camera->size : cv::Size()));
}

Box ViewsTable::box_in(const Row& row, cv::Size photo) const {
  if (camera) return Rescale(camera->size, photo)(row.box);
  return box_around(centre(bounds_of(photo)), cv::Size2f(photo) / Recogniser::context);
}

}  // namespace tangible
