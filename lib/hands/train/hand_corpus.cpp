#include "core/file_error.hpp"
#include "core/parallel.hpp"
#include "hands/train/hand_pictures.hpp"
#include "hands/train/train_hands.hpp"
#include "train/rendered_hands.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

class Loader {
 public:
  explicit Loader(Progress progress) : progress_(std::move(progress)) {}

  template <class Item, class Load>
  std::vector<Picture> load_each(const fs::path& source, const std::vector<Item>& items,
                                 Load load) {
    count_ += items.size();
    if (count_ > max_training_images) {
      throw FileError(source,
                      "brings the images past the limit of " + std::to_string(max_training_images));
    }
    const std::string step = "Reading " + (source / "").parent_path().filename().string();
    auto pictures = parallel_map(
        items.size(), [&](int index) { return load(items[index]); },
        [&](double done) { progress_(step, done); });
    std::erase_if(pictures, [](const Picture& picture) { return picture.levels.empty(); });
    return pictures;
  }

  template <class Load>
  std::vector<Picture> load_folders(const TrainingSources::Paths& folders, Load load) {
    std::vector<Picture> pictures;
    for (const fs::path& folder : folders) {
      std::ranges::move(load_each(folder, list_images(folder), load), std::back_inserter(pictures));
    }
    return pictures;
  }

 private:
  Progress progress_;
  std::size_t count_ = 0;
};

}  // namespace

Corpus load_hand_corpus(const TrainingSources& sources, int rendered_count,
                        const Progress& progress) {
  Corpus corpus;
  Loader loader(progress);
  corpus.negatives = loader.load_folders(sources.negatives, load_negative);
  corpus.faces = loader.load_folders(sources.faces, load_face);
  corpus.real_cutouts = loader.load_folders(sources.cutouts, load_cutout);
  const auto add_set = [&](const fs::path& path, bool complete) {
    std::vector<Picture>& set = corpus.sets.emplace_back();
    for (Picture& picture : loader.load_each(path, read_dataset(path), load_labelled)) {
      picture.all_labelled = picture.all_labelled && complete;
      if (!picture.boxes.empty()) {
        set.push_back(std::move(picture));
      } else if (picture.all_labelled) {
        corpus.negatives.push_back(std::move(picture));
      }
    }
    if (set.empty()) throw FileError(path, "all its hands are too small to learn from");
    // Photos with several hands are whole scenes, which teach more than close-ups.
    float hands = 0;
    for (const Picture& picture : set) hands += static_cast<float>(picture.boxes.size());
    corpus.set_weights.push_back(hands / std::sqrt(static_cast<float>(set.size())));
  };
  for (const fs::path& path : sources.datasets) add_set(path, true);
  for (const fs::path& path : sources.partial_datasets) add_set(path, false);
  if (corpus.sets.empty() || corpus.negatives.empty()) {
    throw std::invalid_argument("training needs labelled hands, and images with no hand");
  }
  corpus.add_collages(rendered_count / 8, progress);
  corpus.rendered_cutouts = parallel_map(
      rendered_count, [](int index) { return render_random_hand(Random(1, index)); },
      [&](double done) { progress("Rendering hands", done); });
  return corpus;
}

}  // namespace tangible
