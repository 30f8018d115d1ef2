#include "output/tuio_writer.hpp"

#include <lo/lo.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <memory>
#include <numbers>

namespace tangible {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// Counts from 1, and wraps before OSC's integers would turn negative.
int next_of(unsigned& counter) {
  counter = counter % INT_MAX + 1;
  return static_cast<int>(counter);
}

void add_floats(lo_message message, const std::vector<float>& values) {
  for (const float value : values) lo_message_add_float(message, value);
}

}  // namespace

void TuioWriter::Motion::update(const std::vector<float>& now, float seconds, bool circular) {
  velocity.resize(now.size());
  if (!values.empty() && seconds > 0) {
    float squares = 0;
    for (std::size_t axis = 0; axis < now.size(); ++axis) {
      const float change = now[axis] - values[axis];
      velocity[axis] =
          (circular ? std::remainder(change, full_turn) / full_turn : change) / seconds;
      squares += velocity[axis] * velocity[axis];
    }
    // A single angle's speed has a sign.
    const float new_speed = now.size() == 1 ? velocity[0] : std::sqrt(squares);
    acceleration = (new_speed - speed) / seconds;
    speed = new_speed;
  }
  values = now;
}

std::string TuioWriter::bundle(const Packet& packet, const std::vector<TuioItem>& items) {
  const std::unique_ptr<std::remove_pointer_t<lo_bundle>, decltype(&lo_bundle_free_recursive)>
      bundle(lo_bundle_new({.sec = 0, .frac = 1}), lo_bundle_free_recursive);  // "at once"
  const auto add_command = [&](const char* command) {
    lo_message message = lo_message_new();
    lo_message_add_string(message, command);
    lo_bundle_add_message(bundle.get(), packet.profile, message);
    return message;
  };

  std::map<int, Session>& sessions = sessions_[packet.profile];
  std::erase_if(sessions, [&](const auto& session) {
    return std::ranges::count(items, session.first, &TuioItem::id) == 0;
  });
  lo_message_add_string(add_command("source"), packet.source);
  lo_message alive = add_command("alive");
  for (const TuioItem& item : items) {
    Session& session = sessions[item.id];
    if (session.number == 0) session.number = next_of(last_session_);
    const auto seconds = static_cast<float>(packet.time - session.time);
    session.time = packet.time;
    session.position.update(item.position, seconds, false);
    session.rotation.update(item.angles, seconds, true);
    lo_message_add_int32(alive, session.number);

    const bool is_object = !item.angles.empty();
    lo_message set = add_command("set");
    lo_message_add_int32(set, session.number);
    if (is_object) lo_message_add_int32(set, item.class_id);
    add_floats(set, item.position);
    add_floats(set, item.angles);
    add_floats(set, session.position.velocity);
    add_floats(set, session.rotation.velocity);
    lo_message_add_float(set, session.position.acceleration);
    if (is_object) lo_message_add_float(set, session.rotation.acceleration);
  }
  lo_message_add_int32(add_command("fseq"), next_of(last_frame_));

  std::string bytes(lo_bundle_length(bundle.get()), '\0');
  lo_bundle_serialise(bundle.get(), bytes.data(), nullptr);
  return bytes;
}

}  // namespace tangible
