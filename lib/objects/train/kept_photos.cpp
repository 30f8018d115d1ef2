#include "objects/train/kept_photos.hpp"

#include "objects/recognise/pose_interpolation.hpp"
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

PoseSample sample_of(const Picture& picture, const Box& box, const ViewTruth& truth,
                     const KnownObject& object) {
  const Point middle = (truth.middle - centre(box)) / longer_side(box);
  PoseSample sample{low_pass_features(view_of_rgb(picture.levels[0]), box),
                    {},
                    {middle.x, middle.y},
                    object.shape.radius * truth.pixels_per_metre / longer_side(box)};
  Eigen::Map<Matrix3>(sample.rotation.data()) = truth.rotation;
  return sample;
}

}  // namespace

void keep_photos(const ObjectCorpus& corpus, bool with_samples, std::vector<KnownObject>& objects) {
  std::vector<std::vector<std::pair<const Picture*, std::size_t>>> recognitions(objects.size());
  for (const std::vector<Picture>& set : corpus.pictures.sets) {
    for (const Picture& picture : set) {
      for (std::size_t box = 0; box < picture.boxes.size(); ++box) {
        if (!(picture.boxes[box] & bounds_of(picture.size())).empty())
          recognitions[corpus.truths[picture.tags[box]].object].emplace_back(&picture, box);
      }
    }
  }
  for (std::size_t object = 0; object < objects.size(); ++object) {
    const auto& all = recognitions[object];
    KnownObject& own = objects[object];
    // With no new photos the old ones stay as they are, rather than be compressed again.
    const bool has_new = all.size() != own.photos.size();
    if (has_new)
      own.photos.resize(std::min({all.size(), most_per_object, most_in_all / objects.size()}));
    own.pose_samples.clear();
    for (std::size_t index = 0; index < own.photos.size(); ++index) {
      const auto [picture, box] = all[index * all.size() / own.photos.size()];
      const ViewTruth& truth = corpus.truths[picture->tags[box]];
      if (has_new) own.photos[index] = cut_out(*picture, picture->boxes[box], truth);
      if (with_samples && (truth.pixels_per_metre > 0 || !own.has_size()))
        own.pose_samples.push_back(sample_of(*picture, picture->boxes[box], truth, own));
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
