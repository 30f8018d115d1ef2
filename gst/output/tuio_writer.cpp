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

/// Ethernet's 1,500 bytes, less the headers of IPv6, UDP and a tunnel.
constexpr std::size_t most_bundle_bytes = 1400;

using Message = std::unique_ptr<std::remove_pointer_t<lo_message>, decltype(&lo_message_free)>;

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

std::vector<std::string> TuioWriter::bundles(const Packet& packet,
                                             const std::vector<TuioItem>& items) {
  const auto command = [](const char* name) {
    Message message(lo_message_new(), lo_message_free);
    lo_message_incref(message.get());  // bundles share it
    lo_message_add_string(message.get(), name);
    return message;
  };
  std::map<int, Session>& sessions = sessions_[packet.profile];
  std::erase_if(sessions, [&](const auto& session) {
    return std::ranges::count(items, session.first, &TuioItem::id) == 0;
  });
  const Message source = command("source");
  const Message alive = command("alive");
  const Message frame = command("fseq");
  lo_message_add_string(source.get(), packet.source);
  lo_message_add_int32(frame.get(), next_of(last_frame_));
  std::vector<Message> sets;
  for (const TuioItem& item : items) {
    Session& session = sessions[item.id];
    if (session.number == 0) session.number = next_of(last_session_);
    const auto seconds = static_cast<float>(packet.time - session.time);
    session.time = packet.time;
    session.position.update(item.position, seconds, false);
    session.rotation.update(item.angles, seconds, true);
    lo_message_add_int32(alive.get(), session.number);

    const bool is_object = !item.angles.empty();
    lo_message set = sets.emplace_back(command("set")).get();
    lo_message_add_int32(set, session.number);
    if (is_object) lo_message_add_int32(set, item.class_id);
    add_floats(set, item.position);
    add_floats(set, item.angles);
    add_floats(set, session.position.velocity);
    add_floats(set, session.rotation.velocity);
    lo_message_add_float(set, session.position.acceleration);
    if (is_object) lo_message_add_float(set, session.rotation.acceleration);
  }

  std::vector<std::string> packets;
  const auto size_of = [&](const Message& message) {
    return sizeof(std::int32_t) + lo_message_length(message.get(), packet.profile);
  };
  auto next = sets.begin();
  do {
    const std::unique_ptr<std::remove_pointer_t<lo_bundle>, decltype(&lo_bundle_free_recursive)>
        bundle(lo_bundle_new({.sec = 0, .frac = 1}), lo_bundle_free_recursive);  // "at once"
    const auto add = [&](const Message& message) {
      lo_bundle_add_message(bundle.get(), packet.profile, message.get());
    };
    const auto has_room = [&] {
      return lo_bundle_length(bundle.get()) + size_of(*next) + size_of(frame) <= most_bundle_bytes;
    };
    add(source);
    add(alive);
    for (const auto first = next; next != sets.end() && (next == first || has_room()); ++next)
      add(*next);
    add(frame);
    std::string& bytes = packets.emplace_back(lo_bundle_length(bundle.get()), '\0');
    lo_bundle_serialise(bundle.get(), bytes.data(), nullptr);
  } while (next != sets.end());
  return packets;
}

}  // namespace tangible
