#pragma once

#include "objects/train/object_corpus.hpp"

namespace tangible {

/// Gives each object the part of its photos that shows it, in place of any that it had. Of many, an
/// even spread is kept. `with_samples` gives it their pose samples too.
void keep_photos(const ObjectCorpus& corpus, bool with_samples, std::vector<KnownObject>& objects);

/// Adds the photos that the objects kept to the corpus.
void restore_photos(const std::vector<KnownObject>& objects, ObjectCorpus& corpus);

}  // namespace tangible
