#pragma once

#include <map>
#include <string>
#include <vector>

namespace tangible {

/// A thing on a TUIO surface.
struct TuioItem {
  int id;                       ///< the tracker's, which need only be unique in its profile
  int class_id;                 ///< for the object profiles
  std::vector<float> position;  ///< 0 to 1 on each axis
  std::vector<float> angles;    ///< radians; none for a cursor
};

/// Writes TUIO 1.1 bundles. It numbers sessions and frames, and works out speeds.
class TuioWriter {
 public:
  struct Packet {
    const char* profile;  ///< such as "/tuio/2Dcur"
    const char* source;
    double time;
  };

  /// OSC bundles of source, alive, sets and fseq. Between them they have a set for each item, and
  /// each fits one Ethernet packet.
  std::vector<std::string> bundles(const Packet& packet, const std::vector<TuioItem>& items);
  /// Ends all sessions. The numbers go on, because clients ignore a source that counts backwards.
  void forget() { sessions_.clear(); }

 private:
  /// How fast some values change, and how fast that speed does.
  struct Motion {
    void update(const std::vector<float>& now, float seconds, bool circular);

    std::vector<float> values;
    std::vector<float> velocity;
    float speed = 0;
    float acceleration = 0;
  };
  struct Session {
    int number = 0;
    double time = 0;
    Motion position;
    Motion rotation;
  };

  std::map<std::string, std::map<int, Session>, std::less<>> sessions_;  ///< by profile and id
  unsigned last_session_ = 0;
  unsigned last_frame_ = 0;
};

}  // namespace tangible
