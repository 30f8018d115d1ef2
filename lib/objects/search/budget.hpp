#pragma once

#include <algorithm>

namespace tangible {

/// Work that may be done, in milliseconds of a nominal core. It is counted and never timed, so that
/// results do not depend on the machine.
class Budget {
 public:
  Budget(float balance, double time) : balance_(balance), time_(time) {}

  /// Opens a frame. Income stops at `most_saved`, and the frame may spend `most_spent`.
  void earn(double time, float per_second, float most_saved, float most_spent) {
    const auto income = static_cast<float>(per_second * (time - time_));
    balance_ = std::max(balance_, std::min(balance_ + income, most_saved));
    time_ = time;
    left_in_frame_ = most_spent;
  }
  void raise_to(float balance) { balance_ = std::max(balance_, balance); }
  void cut_to(float balance) { balance_ = std::min(balance_, balance); }

  [[nodiscard]] bool is_left() const { return balance_ > 0 && left_in_frame_ > 0; }
  /// It may be overdrawn.
  void spend(float work) {
    balance_ -= work;
    left_in_frame_ -= work;
  }

 private:
  float balance_;
  double time_;
  float left_in_frame_ = 0;
};

}  // namespace tangible
