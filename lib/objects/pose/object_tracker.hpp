#pragma once

#include <list>
#include <memory>
#include <vector>

#include "objects/change/change_segmenter.hpp"
#include "objects/pose/acquire.hpp"
#include "objects/pose/describe.hpp"
#include "objects/pose/object_track.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// The one owner of the objects' ids and lifetimes.
class ObjectTracker {
 public:
  struct Settings {
    bool refine = true;
    bool use_table = true;
    double pointer_reach = usual_pointer_reach;
  };

  struct Input {
    const FrameView* frame;
    const Camera* camera;  ///< of the frame's size
    cv::Size analysis;
    double time;
    const Change* change;  ///< may be null
    const ObjectCandidates* candidates;
  };

  struct Answer {
    Objects objects;
    LastObjects feedback;
  };

  explicit ObjectTracker(std::shared_ptr<const ObjectModel> model)
      : recogniser_(std::move(model)) {}

  Answer update(const Input& input, const Settings& settings);

  [[nodiscard]] const ObjectModel* model() const { return recogniser_.model().get(); }
  /// Forgets the objects and the table. Their ids are not given out again.
  void reset() {
    entries_.clear();
    table_ = {};
  }

 private:
  struct Entry {
    int id;
    ObjectTrack track;
    Box box{};  ///< in the frame's pixels
    double found_at = 0;
    double covered_at = 0;  ///< when something last moved over it
    std::optional<double> reconsidered_at{};
    std::optional<Vector3> taught_at{};  ///< where it last told of the table
  };

  [[nodiscard]] bool is_sure(const ObjectTrack& track) const;
  [[nodiscard]] bool is_sunk(const ObjectTrack& track) const;
  void follow(Entry& entry, const Input& input, const Settings& settings, bool refit);
  void follow_by_network(Entry& entry, const Input& input);
  void consider(const ObjectCandidates::Candidate& candidate, const Input& input,
                const Settings& settings);
  void reconsider(const Input& input);
  [[nodiscard]] bool is_plausible(const KnownObject& object, const Pose& pose,
                                  const Box& box) const;
  void admit(const KnownObject& object, Acquired acquired, const Input& input);
  bool learn_table();
  void prune(const Input& input);

  Recogniser recogniser_;
  Aligner aligner_;
  TableLearner table_;
  std::optional<TablePlane> used_table_;
  std::list<Entry> entries_;
  int next_id_ = 1;
};

}  // namespace tangible
