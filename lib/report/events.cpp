#include "report/events.hpp"

#include <algorithm>

namespace tangible {
namespace {

using Hand = Report::Hand;
using Object = Report::Object;
using Pointing = Report::Pointing;

/// The events of what holds in one report and not in another.
class Differences {
 public:
  Differences(const Report& report, const Report& other, std::vector<Event>& events)
      : report_(&report), other_(&other), events_(&events) {}

  void hands(const char* name) const { add(name, &Report::hands, &Hand::id, &Hand::id); }
  void gestures(const char* name) const { add(name, &Report::hands, &Hand::id, &Hand::gesture); }
  void swipes(const char* name) const { add(name, &Report::hands, &Hand::id, &Hand::swipe); }
  void objects(const char* name) const { add(name, &Report::objects, &Object::id, &Object::id); }
  void holds(const char* name) const { add(name, &Report::objects, &Object::id, &Object::held_by); }
  void pointing(const char* name) const {
    add(name, &Report::pointing, &Pointing::pointer_id, &Pointing::target_id);
  }

 private:
  /// A condition lasts while the list has an entry with the same id and value.
  template <class List, class Id, class Value>
  void add(const char* name, List list, Id id, Value value) const {
    for (const auto& entry : entries_of(report_->*list)) {
      const auto matches = [&](const auto& rival) {
        return rival.*id == entry.*id && rival.*value == entry.*value;
      };
      if (std::optional(entry.*value) && std::ranges::none_of(entries_of(other_->*list), matches))
        events_->push_back({name, entry});
    }
  }

  const Report* report_;
  const Report* other_;
  std::vector<Event>* events_;
};

}  // namespace

std::vector<Event> events_between(const Report& earlier, const Report& later) {
  std::vector<Event> events;
  const Differences ended(earlier, later, events);
  ended.pointing("pointing-end");
  ended.holds("hold-end");
  ended.gestures("gesture-end");
  ended.objects("leave");
  ended.hands("leave");
  const Differences begun(later, earlier, events);
  begun.hands("enter");
  begun.objects("enter");
  begun.gestures("gesture");
  Differences(later, Report(), events).swipes("swipe");
  begun.holds("hold");
  begun.pointing("pointing");
  return events;
}

}  // namespace tangible
