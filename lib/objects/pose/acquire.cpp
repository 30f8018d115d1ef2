#include "objects/pose/acquire.hpp"

namespace tangible {
namespace {

/// The network's poses are this many times further from lying on the table than a fitted one.
constexpr float rough_leniency = 6;
/// Nearly round objects settle a few degrees off, so there are more near the start.
constexpr std::array<float, 12> headings{0, 10, -10, 22, -22, 50, -50, 90, -90, 135, -135, 180};
/// Long objects settle off along their axis. In radii.
constexpr std::array<float, 5> slides{0, 0.1F, -0.1F, 0.25F, -0.25F};
/// What is found before the table is gets another look afterwards.
constexpr float enough_without_table = 0.7F;
constexpr float hopeful_merit = 0.55F;
constexpr std::size_t finalists = 2;
constexpr float same_start = 5 * degree;
constexpr std::size_t least_edges = 16;

class Contest {
 public:
  Contest(const KnownObject& object, const std::optional<TablePlane>& table, Aligner& aligner)
      : object_(&object), table_(&table), aligner_(&aligner) {}

  void enter(const Pose& rough) {
    entrants_.push_back(aligner_->approach(*object_, rough, {}, edges_));
  }

  void enter_lying(const Pose& rough) {
    const auto footing =
        *table_ ? footing_near(**table_, *object_, rough, {}, rough_leniency) : std::nullopt;
    if (footing) entrants_.push_back(aligner_->approach(*object_, rough, footing, edges_));
  }

  /// Takes the best few entrants to full resolution. Returns whether the winner is beyond doubt.
  bool decide() {
    std::ranges::stable_sort(entrants_, std::greater(), rank_of);
    std::vector<Fit> tried;
    for (const Fit& entrant : entrants_) {
      const auto is_alike = [&](const Fit& other) {
        return other.footing.has_value() == entrant.footing.has_value() &&
               object_->angle_apart(other.pose.linear(), entrant.pose.linear()) < same_start;
      };
      if (entrant.merit() < hopeful_merit || tried.size() == finalists || is_decided()) break;
      if (std::ranges::any_of(tried, is_alike)) continue;
      const Fit fit = aligner_->close_in(*object_, tried.emplace_back(entrant), edges_);
      if (edges_.edges.size() >= least_edges &&
          !(*table_ && sinks_into(**table_, *object_, fit.pose)) &&
          rank_of(fit) > rank_of(winner.fit))
        winner = {fit, edges_};
    }
    entrants_.clear();
    return is_decided();
  }

  Acquired winner;

 private:
  [[nodiscard]] bool is_decided() const {
    return *table_ ? winner.fit.footing && rank_of(winner.fit) >= beyond_doubt
                   : winner.fit.merit() >= enough_without_table;
  }

  const KnownObject* object_;
  const std::optional<TablePlane>* table_;
  Aligner* aligner_;
  EdgeModel edges_;
  std::vector<Fit> entrants_;
};

}  // namespace

Acquired acquire(const KnownObject& object, std::span<const Pose> guesses,
                 const std::optional<TablePlane>& table, Aligner& aligner) {
  Contest contest(object, table, aligner);
  for (const Pose& guess : guesses) contest.enter_lying(guess);
  if (contest.decide()) return contest.winner;
  for (const Pose& guess : guesses) contest.enter(guess);
  if (contest.decide() || !table) return contest.winner;
  const bool has_winner = contest.winner.fit.support > 0;
  if (!has_winner && !object.symmetry_axis) return contest.winner;

  const Pose start = has_winner ? contest.winner.fit.pose : guesses[0];
  const auto enter_moved = [&](const Vector3& turn, const Vector3& shift) {
    contest.enter_lying(moved_by(twist_of(turn, shift), start, object.shape.middle));
  };
  if (object.symmetry_axis) {
    for (const float slide : slides)
      enter_moved(Vector3::Zero(),
                  start.linear() * *object.symmetry_axis * (slide * object.shape.radius));
    for (const float heading : {8.0F, -8.0F, 18.0F, -18.0F, 180.0F})
      enter_moved(table->normal * heading * degree, Vector3::Zero());
  } else {
    for (const float heading : headings)
      enter_moved(table->normal * heading * degree, Vector3::Zero());
  }
  contest.decide();
  return contest.winner;
}

}  // namespace tangible
