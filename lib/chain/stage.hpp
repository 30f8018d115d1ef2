#pragma once

#include <filesystem>
#include <set>
#include <string_view>
#include <utility>

#include "chain/chain_kind.hpp"
#include "chain/frame.hpp"

namespace tangible {

/// What a stage needs from the program that runs it.
struct Host {
  enum class Level { info, warning };

  std::filesystem::path shipped_models;
  std::function<void(Level, const std::string&)> tell = [](Level, const std::string&) {};
};

/// A step of a tracker. It reads results off a frame and attaches its own, and neither knows nor
/// asks what follows it.
class Stage {
 public:
  Stage() = default;
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  virtual void declare(Parameters& /*parameters*/) {}

  /// Call before the first frame of each run. Throws if a file cannot be read.
  void begin_run(Host host) {
    host_ = std::move(host);
    warnings_.clear();
    start();
  }
  /// The next frame does not follow from the last, whatever its Analysis says.
  void break_scene() { scene_.reset(); }
  void run(Frame& frame) {
    if (std::exchange(scene_, frame.analysis().scene) != frame.analysis().scene) reset();
    process(frame);
  }

 protected:
  /// Reads files, and counts ids from 1 again.
  virtual void start() {}
  /// Forgets what earlier frames showed.
  virtual void reset() = 0;
  virtual void process(Frame& frame) = 0;

  [[nodiscard]] const Host& host() const { return host_; }
  /// The text must live for good. It may be given in every frame, and is not copied for that.
  void warn_once(const char* text) {
    if (warnings_.insert(text).second) host_.tell(Host::Level::warning, text);
  }

 private:
  Host host_;
  std::set<std::string_view> warnings_;
  std::optional<int> scene_;
};

}  // namespace tangible
