#include <optional>

#include "core/parallel.hpp"
#include "hands/detect/scanner.hpp"
#include "hands/detect/verifier.hpp"
#include "hands/train/samples.hpp"
#include "hands/train/train_hands.hpp"
#include "learn/logistic.hpp"
#include "learn/network_trainer.hpp"

namespace tangible {
namespace {

constexpr PatchShape shape{48, 48 / Verifier::context};
constexpr int full_steps = 27000;
constexpr float box_loss_weight = 0.7F;
constexpr std::size_t max_hard_places = 20000;

Network untrained_network() {
  Network network = Network::shaped(shape.side, 3,
                                    {{3, 2, 16},
                                     {3, 2, 32},
                                     {3, 1, 32},
                                     {3, 2, 64},
                                     {3, 1, 64},
                                     {3, 2, 64},
                                     {3, 1, 128},
                                     {1, 1, 16}});
  Random random(8);
  network.randomise(random);
  return network;
}

/// Where the cascade is wrong in a photo, which is what the verifier will be asked about.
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
  std::vector<int> scales = acf::scales_for(size, acf::base_hand_side);
  std::erase_if(scales, [](int scale) { return scale % 2 == 1; });
  std::vector<Place> places;
  for (const acf::Detection& found : acf::suppress(scanner.scan(cascade, image, scales), 30)) {
    if (const Box box = scaled(found.box, 1 / zoom); misses_all(box, photo.hands))
      places.push_back({&photo, box});
  }
  return places;
}

/// Chooses what the verifier sees, and returns to the places that fooled it.
class Curriculum {
 public:
  Curriculum(const Corpus& corpus, std::vector<Place> false_places)
      : corpus_(&corpus), false_places_(std::move(false_places)) {}

  void fill(int index, Random random, NetworkRunner& runner, int slot) {
    Lesson& lesson = lessons_[index] = {};
    const float draw = random.uniform(0, 1);
    Sample patch;
    if (draw < 0.38F) {
      patch = hand_patch(*corpus_, shape, draw < 0.17F ? Jitter{0.07F, 0.15F} : Jitter{0.18F, 0.4F},
                         random);
    } else if (draw < 0.48F) {
      patch = near_miss_patch(*corpus_, shape, random);
    } else {
      lesson.place = choose_place(random);
      patch = patch_at(*corpus_, *lesson.place, shape, random);
    }
    for (const Box& hand : patch.hands) {
      if (const float miss = miss_distance(shape.proposal(), hand); miss < lesson.miss) {
        lesson.miss = miss;
        lesson.code = Verifier::encode(hand, shape.proposal());
      }
    }
    thread_local FrameReader reader;
    thread_local ColourPlanes planes;
    thread_local Resampler resampler;
    reader.read(view_of_rgb(patch.image), patch.image.size(), planes);
    write_patch(planes, bounds_of(planes.size()), shape.side, resampler, runner, slot);
  }

  void judge(int index, std::span<const float> output, std::span<float> gradient) {
    Lesson& lesson = lessons_[index];
    lesson.probability = probability_of(output[0]);
    // Between a hit and a miss the score is free, but the box must still lead to the hand.
    if (lesson.miss < 1.5F) gradient[0] = lesson.probability - 1;
    if (lesson.miss > 2) {
      gradient[0] = lesson.probability;
      return;
    }
    for (std::size_t part = 0; part < lesson.code.size(); ++part) {
      const float weight = part < 2 ? box_loss_weight : box_loss_weight / 2;
      gradient[1 + part] =
          weight * std::clamp((output[1 + part] - lesson.code[part]) / 0.1F, -1.0F, 1.0F);
    }
  }

  void remember_mistakes() {
    for (const Lesson& lesson : lessons_) {
      if (!lesson.place || lesson.miss <= 2 || lesson.probability < 0.1F) continue;
      if (hard_places_.size() < max_hard_places)
        hard_places_.push_back(*lesson.place);
      else
        hard_places_[mistakes_ % max_hard_places] = *lesson.place;
      ++mistakes_;
    }
  }

 private:
  struct Lesson {
    std::optional<Place> place;
    float miss = INFINITY;
    Verifier::BoxCode code{};
    float probability = 0;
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
  std::vector<Place> false_places_;
  std::vector<Place> hard_places_;
  std::size_t mistakes_ = 0;
  std::array<Lesson, NetworkTrainer::batch_size> lessons_;
};

}  // namespace

Network train_verifier(const Corpus& corpus, const acf::Cascade& cascade, double effort,
                       const Progress& progress) {
  const auto per_photo = parallel_map(
      scaled_count(6000, std::min(effort, 2.0), 20),
      [&](int index) {
        Random random(9, index);
        const Picture& photo = corpus.pick_searchable(random);
        return false_places(photo, cascade, random);
      },
      [&](double done) { progress("Finding the cascade's mistakes", done); });
  std::vector<Place> places;
  for (const auto& found : per_photo) places.insert(places.end(), found.begin(), found.end());

  Curriculum curriculum(corpus, std::move(places));
  NetworkTrainer trainer(untrained_network());
  const int steps = scaled_count(full_steps, effort, 20);
  for (int step = 0; step < steps; ++step) {
    trainer.step(
        {[&](int index, NetworkRunner& runner, int slot) {
           curriculum.fill(index, Random(10000 + step, index), runner, slot);
         },
         [&](int index, auto output, auto gradient) { curriculum.judge(index, output, gradient); }},
        static_cast<float>(step) / steps);
    curriculum.remember_mistakes();
    progress("Training the verifier", (step + 1.0) / steps);
  }
  return trainer.network();
}

}  // namespace tangible
