#include "objects/train/kept_photos.hpp"

#include "objects/train/jpeg.hpp"

namespace tangible {
namespace {

/// These keep a model of 256 objects well within its limit of size.
constexpr std::size_t most_per_object = 1000;
constexpr std::size_t most_in_all = 12000;
constexpr float longest_box = 64;
constexpr float context = 2;

KnownObject::Photo cut_out(const Picture& picture, const Box& box, const ViewTruth& truth) {
  const cv::Rect area =
      cells_under(square_around(centre(box), context * longer_side(box)), 1, picture.size());
  const float scale = std::min(1.0F, longest_box / longer_side(box));
  const cv::Size size(cvCeil(area.width * scale), cvCeil(area.height * scale));
  cv::Mat3b part;
  cv::resize(picture.levels[0](area), part, size, 0, 0, cv::INTER_AREA);
  const Rescale to_part(area.size(), size);
  const Box kept = to_part(box - Point(area.tl()));
  const Point middle = to_part(truth.middle - Point(area.tl()));
  KnownObject::Photo photo{jpeg_of(part),
                           {{kept.x, kept.y, kept.width, kept.height},
                            {},
                            {middle.x, middle.y},
                            truth.pixels_per_metre * to_part.across}};
  Eigen::Map<Matrix3>(photo.facts.rotation.data()) = truth.rotation;
  return photo;
}

}  // namespace

void keep_photos(const ObjectCorpus& corpus, std::vector<KnownObject>& objects) {
  std::vector<std::vector<std::pair<const Picture*, std::size_t>>> sightings(objects.size());
  for (const std::vector<Picture>& set : corpus.pictures.sets) {
    for (const Picture& picture : set) {
      for (std::size_t box = 0; box < picture.boxes.size(); ++box) {
        if (!(picture.boxes[box] & bounds_of(picture.size())).empty())
          sightings[corpus.truths[picture.tags[box]].object].emplace_back(&picture, box);
      }
    }
  }
  for (std::size_t object = 0; object < objects.size(); ++object) {
    const auto& all = sightings[object];
    std::vector<KnownObject::Photo>& photos = objects[object].photos;
    // With no new photos the old ones stay as they are, rather than be compressed again.
    if (all.size() == photos.size()) continue;
    photos.resize(std::min({all.size(), most_per_object, most_in_all / objects.size()}));
    for (std::size_t index = 0; index < photos.size(); ++index) {
      const auto [picture, box] = all[index * all.size() / photos.size()];
      photos[index] = cut_out(*picture, picture->boxes[box], corpus.truths[picture->tags[box]]);
    }
  }
}

void restore_photos(const std::vector<KnownObject>& objects, ObjectCorpus& corpus) {
  std::vector<Picture> set;
  for (int object = 0; object < std::ssize(objects); ++object) {
    for (const auto& [jpeg, facts] : objects[object].photos) {
      cv::Mat rgb =
          cv::imdecode(std::vector<std::uint8_t>(jpeg.begin(), jpeg.end()), cv::IMREAD_COLOR);
      if (rgb.empty())
        throw std::invalid_argument("a kept photo of '" + objects[object].label + "' is damaged");
      cv::cvtColor(rgb, rgb, cv::COLOR_BGR2RGB);
      Picture& picture = set.emplace_back(rgb);
      picture.boxes = {{facts.box[0], facts.box[1], facts.box[2], facts.box[3]}};
      picture.tags = {static_cast<int>(corpus.truths.size())};
      picture.all_labelled = false;
      corpus.truths.push_back({object, Matrix3(facts.rotation.data()),
                               Point(facts.middle[0], facts.middle[1]), facts.pixels_per_metre});
    }
  }
  if (set.empty()) return;
  corpus.pictures.set_weights.push_back(static_cast<float>(set.size()));
  corpus.pictures.sets.push_back(std::move(set));
}

}  // namespace tangible
