#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace tangible {

/// Hands out results whose image memory comes back for reuse when their last reader lets go,
/// on whichever thread that is.
template <class Result>
class Recycler {
 public:
  /// The result may still hold an earlier frame's values.
  std::shared_ptr<Result> take() {
    std::unique_ptr<Result> result;
    {
      const std::scoped_lock lock(shelf_->mutex);
      if (!shelf_->spare.empty()) {
        result = std::move(shelf_->spare.back());
        shelf_->spare.pop_back();
      }
    }
    if (!result) result = std::make_unique<Result>();
    return {result.release(), [shelf = shelf_](Result* returned) {
              std::unique_ptr<Result> owned(returned);
              const std::scoped_lock lock(shelf->mutex);
              if (shelf->spare.size() < max_spare) shelf->spare.push_back(std::move(owned));
            }};
  }

 private:
  static constexpr std::size_t max_spare = 4;
  struct Shelf {
    std::mutex mutex;
    std::vector<std::unique_ptr<Result>> spare;
  };
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace tangible
