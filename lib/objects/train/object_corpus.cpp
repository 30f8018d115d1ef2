#include "objects/train/object_corpus.hpp"

#include <map>
#include <opencv2/imgproc.hpp>

#include "core/parallel.hpp"
#include "geometry/median.hpp"
#include "geometry/rasteriser.hpp"
#include "image/paint.hpp"
#include "objects/recognise/recogniser.hpp"
#include "objects/synth/random_geometry.hpp"
#include "scene/table_top.hpp"
#include "train/rendered_hands.hpp"

namespace tangible {
namespace {

constexpr float drawn_radius = 44;  ///< pixels, before halving
constexpr int held_back_renderings = 40;
/// One view in this many is held back, of an object that has enough to spare.
constexpr int held_back_period = 20;
constexpr int least_to_spare = 40;

Matrix3 random_rotation(const Shape& shape, Random& random) {
  Vector3 towards_camera = random_direction(random);
  if (random.chance(0.85F)) {
    const Vector3 upright = random.chance(shape.y_up_chance) ? Vector3::UnitY() : Vector3::UnitZ();
    const Vector3 up = random.chance(0.65F) ? upright : random.pick(shape.rests).up;
    const float tilt = 72 * degree * std::pow(random.uniform(0, 1), 0.7F);
    towards_camera = rotation_by(up.cross(towards_camera).normalized() * tilt) * up;
  }
  return rotation_by(Vector3::UnitZ() * random.uniform(0, 360 * degree)) *
         rotation_between(towards_camera, -Vector3::UnitZ());
}

std::pair<Picture, ViewTruth> render_view(const KnownObject& object, int index, Random random) {
  const Shape& shape = object.shape;
  const Matrix3 rotation = random_rotation(shape, random);
  const Pose pose = pose_of(rotation, Vector3::UnitZ() * shape.radius * random.log_uniform(7, 24) -
                                          rotation * shape.middle);
  MeshView view = MeshView::framing(shape, pose, drawn_radius / shape.radius, 2);
  view.size = (view.size + cv::Size(1, 1)) / 2 * 2;
  thread_local Rasteriser rasteriser;
  rasteriser.draw(object.mesh, view);
  const Vector3 towards_light = (random_direction(random) * 0.8F - Vector3::UnitZ()).normalized();
  cv::Mat4b image;
  cv::resize(rasteriser.shade({towards_light, random.uniform(0.4F, 0.95F)}), image, view.size / 2,
             0, 0, cv::INTER_AREA);

  Picture picture(image);
  std::vector<Point> extremes;
  extremes.reserve(shape.extremes.size());
  for (const Vector3& extreme : shape.extremes) extremes.push_back(view.project(extreme) / 2);
  cv::convexHull(extremes, picture.outline);
  picture.boxes = {bounding_box(picture.outline)};
  return {picture, {index, rotation, view.middle / 2, drawn_radius / shape.radius / 2}};
}

int enrolled(const std::string& label, std::vector<KnownObject>& objects) {
  const auto index = std::ranges::find(objects, label, &KnownObject::label) - objects.begin();
  if (index == std::ssize(objects)) objects.emplace_back().label = label;
  return static_cast<int>(index);
}

}  // namespace

ObjectCorpus::ObjectCorpus(double effort, const Progress& progress) {
  pictures.variety = {.mirror = false,
                      .stretch = 0.04F,
                      .cutout_tumble = 1,
                      .photo_tumble = 0,
                      .photo_tilt = 0.1F,
                      .photo_light = 0.3F,
                      .cutout_light = 0.65F,
                      .collage_share = 0.55F,
                      .neighbour_chance = 0.3F,
                      .cover_chance = 0.18F,
                      .cut_chance = 0.06F,
                      .grey_chance = 0.18F};
  const int count = scaled_count(250, std::min(effort, 2.0), 30);
  pictures.negatives = parallel_map(
      count,
      [](int index) {
        return Picture(paint_table_top({256, 192}, Random(20, index)));
      },
      [&](double done) { progress("Painting tables", done); });
  pictures.distractors = parallel_map(
      count, [](int index) { return render_random_hand(Random(21, index)); },
      [&](double done) { progress("Rendering hands", done); });
  pictures.add_collages(2 * count, progress);
}

void ObjectCorpus::add_renderings(const std::vector<KnownObject>& objects, int object, int count) {
  auto views = parallel_map(
      count + held_back_renderings,
      [&](int index) { return render_view(objects[object], object, Random(100 + object, index)); },
      [](double) {});
  for (int index = 0; index < std::ssize(views); ++index) {
    auto& [picture, truth] = views[index];
    if (index < count) {
      picture.tags = {static_cast<int>(truths.size())};
      truths.push_back(truth);
      pictures.rendered_cutouts.push_back(std::move(picture));
      continue;
    }
    Random random(22, index);
    const cv::Size size(80, 80);
    const Warp warp = Warp::about(centre(picture.boxes[0]), centre(bounds_of(size)), 1, 0, false);
    cv::Mat3b scene = paint_table_top(size, random);
    composite(warp.render(picture, size), scene);
    held_back.push_back({scene, warp.box(picture, 0), object, truth.rotation});
  }
}

void ObjectCorpus::add_photos(const ViewsTable& table, std::vector<KnownObject>& objects,
                              const Progress& progress) {
  std::map<std::filesystem::path, std::vector<const ViewsTable::Row*>> rows_by_file;
  std::map<std::string, int> unseen;
  for (const ViewsTable::Row& row : table.rows) {
    enrolled(row.label, objects);
    rows_by_file[row.file].push_back(&row);
    ++unseen[row.label];
  }
  const std::map<std::string, int> totals = unseen;
  const std::vector files(rows_by_file.begin(), rows_by_file.end());
  auto photos = parallel_map(
      files.size(), [&](int index) { return Picture(table.photo_in(files[index].first)); },
      [&](double done) { progress("Reading photos", done); });

  std::vector<Picture>& set = pictures.sets.emplace_back();
  std::map<int, std::vector<float>> radii;
  for (std::size_t index = 0; index < files.size(); ++index) {
    Picture& photo = photos[index];
    // A crop may show other objects at its edges; a whole frame lists all that it shows.
    photo.all_labelled = table.camera.has_value();
    const std::string& first_label = files[index].second[0]->label;
    const bool spared = totals.at(first_label) >= least_to_spare &&
                        --unseen[first_label] % held_back_period == held_back_period / 2;
    for (const ViewsTable::Row* row : files[index].second) {
      const Box box = table.box_in(*row, photo.size());
      ViewTruth truth{enrolled(row->label, objects), table.apparent_rotation(*row), centre(box)};
      if (table.camera) {
        const Camera camera = table.camera->scaled_to(photo.size());
        const Vector3 middle =
            row->translation + row->rotation * objects[truth.object].shape.middle;
        truth.middle = camera.project(middle);
        truth.pixels_per_metre = camera.pixels_per_metre(middle);
        radii[truth.object].push_back(longer_side(box) / 2 / truth.pixels_per_metre);
      }
      if (spared) held_back.push_back({photo.levels[0], box, truth.object, truth.rotation});
      photo.boxes.push_back(box);
      photo.tags.push_back(static_cast<int>(truths.size()));
      truths.push_back(truth);
    }
    if (!spared) set.push_back(std::move(photo));
  }
  pictures.set_weights.push_back(static_cast<float>(set.size()));
  for (auto& [object, sizes] : radii) {
    if (!objects[object].has_size()) objects[object].shape.radius = median(sizes);
  }
}

}  // namespace tangible
