#include "train/curriculum.hpp"

#include <optional>

#include "core/parallel.hpp"
#include "detect/scanner.hpp"
#include "learn/network_trainer.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_hard_places = 20000;
constexpr float fooled_from = 0.1F;

/// Where the cascade is wrong in a photo, which is what the network will be asked about.
std::vector<Place> false_places(const Picture& photo, const acf::Cascade& cascade, Random random) {
  thread_local FrameReader reader;
  thread_local WorkingImage image;
  thread_local acf::Scanner scanner;
  const float zoom = std::min(random.log_uniform(0.7F, 1.4F),
                              420.0F / std::max(photo.size().width, photo.size().height));
  const auto rounded = [&](int side) { return 16 * std::max(2, cvRound(side * zoom / 16)); };
  const cv::Size size(rounded(photo.size().width), rounded(photo.size().height));
  cv::Mat3b rgb = Warp::about({}, {}, zoom, 0, false).render(photo, size);
  degrade(rgb, 0.7F, random);
  reader.read(view_of_rgb(rgb), size, image);
  std::vector<int> scales = acf::scales_for(size, acf::base_side);
  std::erase_if(scales, [](int scale) { return scale % 2 == 1; });
  std::vector<Place> places;
  for (const acf::Detection& found : acf::suppress(scanner.scan(cascade, image, scales), 30)) {
    if (const Box box = scaled(found.box, 1 / zoom); misses_all(box, photo.boxes))
      places.push_back({&photo, box});
  }
  return places;
}

class Teacher {
 public:
  Teacher(const Corpus& corpus, const Curriculum& curriculum, std::vector<Place> false_places)
      : corpus_(&corpus), curriculum_(&curriculum), false_places_(std::move(false_places)) {}

  void fill(int index, Random random, NetworkRunner& runner, int slot) {
    const PatchShape shape = curriculum_->shape;
    Record& record = records_[index] = {};
    Lesson& lesson = record.lesson;
    lesson.proposal = shape.proposal();
    const float draw = random.uniform(0, 1);
    if (draw < curriculum_->target_share) {
      lesson.patch = target_patch(
          *corpus_, shape,
          random.chance(curriculum_->centred_share) ? curriculum_->centred : curriculum_->loose,
          random);
    } else if (draw < curriculum_->target_share + curriculum_->near_miss_share) {
      lesson.patch = near_miss_patch(*corpus_, shape, random);
    } else {
      record.place = choose_place(random);
      lesson.patch = patch_at(*corpus_, *record.place, shape, random);
    }
    for (std::size_t box = 0; box < lesson.patch.boxes.size(); ++box) {
      if (const float miss = miss_distance(shape.proposal(), lesson.patch.boxes[box]);
          miss < lesson.miss) {
        lesson.miss = miss;
        lesson.nearest = box;
        lesson.code = encode_box(lesson.patch.boxes[box], shape.proposal());
      }
    }
    thread_local FrameReader reader;
    thread_local ColourPlanes planes;
    thread_local Resampler resampler;
    reader.read(view_of_rgb(lesson.patch.image), lesson.patch.image.size(), planes);
    write_patch(planes, bounds_of(planes.size()), curriculum_->cast_kept, resampler,
                runner.input(slot));
  }

  void judge(int index, std::span<const float> output, std::span<float> gradient) {
    records_[index].belief = curriculum_->judge(records_[index].lesson, output, gradient);
  }

  void remember_mistakes() {
    for (const Record& record : records_) {
      if (!record.place || !record.lesson.is_miss() || record.belief < fooled_from) continue;
      hard_places_.resize(std::min(mistakes_ + 1, max_hard_places));
      hard_places_[mistakes_++ % max_hard_places] = *record.place;
    }
  }

 private:
  struct Record {
    Lesson lesson;
    std::optional<Place> place;
    float belief = 0;
  };

  Place choose_place(Random& random) const {
    if (!hard_places_.empty() && random.chance(0.45F)) return random.pick(hard_places_);
    if (!false_places_.empty() && random.chance(0.6F)) return random.pick(false_places_);
    const Picture& photo = corpus_->pick_searchable(random);
    const cv::Size2f size = photo.size();
    const Point middle{random.uniform(0.1F, 0.9F) * size.width,
                       random.uniform(0.1F, 0.9F) * size.height};
    return {&photo,
            square_around(middle, random.log_uniform(12, std::min(size.width, size.height)))};
  }

  const Corpus* corpus_;
  const Curriculum* curriculum_;
  std::vector<Place> false_places_;
  std::vector<Place> hard_places_;
  std::size_t mistakes_ = 0;
  std::array<Record, NetworkTrainer::batch_size> records_;
};

}  // namespace

void Lesson::judge_box(std::span<const float> output, float weight,
                       std::span<float> gradient) const {
  for (std::size_t part = 0; part < code.size(); ++part) {
    gradient[part] = (part < 2 ? weight : weight / 2) * robust_slope(output[part] - code[part]);
  }
}

Network teach(Network network, const Curriculum& curriculum, const Corpus& corpus,
              const acf::Cascade& cascade, const Progress& progress) {
  const auto per_photo = parallel_map(
      curriculum.searched_photos,
      [&](int index) {
        Random random(9, index);
        const Picture& photo = corpus.pick_searchable(random);
        return false_places(photo, cascade, random);
      },
      [&](double done) { progress("Finding the cascade's mistakes", done); });
  std::vector<Place> places;
  for (const auto& found : per_photo) places.insert(places.end(), found.begin(), found.end());

  Random random(8);
  network.randomise(random);
  Teacher teacher(corpus, curriculum, std::move(places));
  NetworkTrainer trainer(std::move(network));
  for (int step = 0; step < curriculum.steps; ++step) {
    trainer.step(
        {[&](int index, NetworkRunner& runner, int slot) {
           teacher.fill(index, Random(10000 + step, index), runner, slot);
         },
         [&](int index, auto output, auto gradient) { teacher.judge(index, output, gradient); }},
        static_cast<float>(step) / curriculum.steps);
    teacher.remember_mistakes();
    progress("Training the network", (step + 1.0) / curriculum.steps);
  }
  return trainer.network();
}

}  // namespace tangible
