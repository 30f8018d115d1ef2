#include "output/events.hpp"

#include <algorithm>
#include <array>

namespace tangible {
namespace {

/// A state lasts while its list has an entry with the same values in both of `keys`.
struct State {
  const char* list;
  const char* kind;
  std::array<const char*, 2> keys;
  const char* begins;
  const char* ends;  ///< null for what only lasts a frame
};

/// A later state can hold only while an earlier one does.
constexpr std::array states{
    State{"hands", "hand", {"id", "id"}, "enter", "leave"},
    State{"objects", "object", {"id", "id"}, "enter", "leave"},
    State{"hands", "hand", {"id", "gesture"}, "gesture", "gesture-end"},
    State{"hands", "hand", {"id", "swipe"}, "swipe", nullptr},
    State{"objects", "object", {"id", "held_by"}, "hold", "hold-end"},
    State{"pointing", "object", {"pointer_id", "target_id"}, "pointing", "pointing-end"}};

/// Adds an event for each entry that is in the state in `line`, and not in `other`.
void add_events(const State& state, const char* name, const Json& line, const Json& other,
                std::vector<Json>& events) {
  for (const Json& entry : list_in(line, state.list)) {
    const auto matches = [&](const Json& rival) {
      return std::ranges::all_of(state.keys, [&](const char* key) {
        return rival.contains(key) && rival[key] == entry[key];
      });
    };
    if (!entry.contains(state.keys[1]) || std::ranges::any_of(list_in(other, state.list), matches))
      continue;
    events.push_back({{"event", name}, {"kind", state.kind}});
    events.back().update(entry);
  }
}

}  // namespace

std::vector<Json> events_between(const Json& earlier, const Json& later) {
  std::vector<Json> events;
  std::for_each(states.rbegin(), states.rend(), [&](const State& state) {
    if (state.ends != nullptr) add_events(state, state.ends, earlier, later, events);
  });
  const Json nothing;
  for (const State& state : states)
    add_events(state, state.begins, later, state.ends != nullptr ? earlier : nothing, events);
  return events;
}

}  // namespace tangible
