#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <typeindex>
#include <vector>

namespace tangible {

/// What the stages have found in one frame: at most one result of each type. Results never change
/// once attached, so copies share them.
class Results {
 public:
  template <class Result>
  [[nodiscard]] const Result* find() const {
    return share<Result>().get();
  }

  template <class Result>
  [[nodiscard]] std::shared_ptr<const Result> share() const {
    const auto found = std::ranges::find(entries_, std::type_index(typeid(Result)), &Entry::first);
    return found != entries_.end() ? std::static_pointer_cast<const Result>(found->second)
                                   : nullptr;
  }

  /// Replaces any earlier result of this type.
  template <class Result>
  void attach(std::shared_ptr<Result> result) {
    std::erase_if(entries_, [](const auto& entry) { return entry.first == typeid(Result); });
    entries_.emplace_back(typeid(Result), std::move(result));
  }
  template <class Result>
  void attach(Result result) {
    attach(std::make_shared<Result>(std::move(result)));
  }

 private:
  using Entry = std::pair<std::type_index, std::shared_ptr<const void>>;

  std::vector<Entry> entries_;
};

/// Rides with every frame of a stream, and lets a late stage leave its latest answer for the
/// earlier ones. Safe across threads.
class Feedback {
 public:
  template <class Result>
  void post(Result result) const {
    const std::scoped_lock lock(mutex_);
    latest_.attach(std::move(result));
  }
  /// Null if none was posted.
  template <class Result>
  [[nodiscard]] std::shared_ptr<const Result> latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_.share<Result>();
  }

 private:
  mutable std::mutex mutex_;
  mutable Results latest_;
};

}  // namespace tangible
