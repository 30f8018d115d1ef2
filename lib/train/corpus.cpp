#include "train/corpus.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "train/collage.hpp"

namespace tangible {

void Corpus::add_collages(int count, const Progress& progress) {
  collages = parallel_map(
      count, [&](int index) { return make_collage(*this, Random(0, index)); },
      [&](double done) { progress("Making collages", done); });
}

const Picture& Corpus::pick_target(Random& random) const {
  const bool cutout = sets.empty() || (!rendered_cutouts.empty() && random.chance(0.5F));
  return cutout ? pick_cutout(random) : pick_labelled(random);
}

const Picture& Corpus::pick_labelled(Random& random) const {
  float left = random.uniform(0, std::reduce(set_weights.begin(), set_weights.end()));
  std::size_t index = 0;
  while (index + 1 < sets.size() && left > set_weights[index]) left -= set_weights[index++];
  return random.pick(sets[index]);
}

const Picture& Corpus::pick_cutout(Random& random) const {
  return random.pick(!real_cutouts.empty() && random.chance(0.15F) ? real_cutouts
                                                                   : rendered_cutouts);
}

const Picture& Corpus::pick_searchable(Random& random) const {
  if (!faces.empty() && random.chance(0.08F)) return random.pick(faces);
  if (!sets.empty() && random.chance(0.5F)) {
    if (const Picture& labelled = pick_labelled(random); labelled.all_labelled) return labelled;
  }
  return pick_empty(random);
}

const Picture& Corpus::pick_empty(Random& random) const {
  return random.pick(!collages.empty() && random.chance(variety.collage_share) ? collages
                                                                               : negatives);
}

cv::Mat3b Corpus::backdrop(cv::Size size, Random& random) const {
  const Picture& photo = pick_empty(random);
  return random_view(photo, size, random).render(photo, size);
}

}  // namespace tangible
