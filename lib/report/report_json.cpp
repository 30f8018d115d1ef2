#include "report/report_json.hpp"

namespace tangible {
namespace {

/// Calls `field` with each name and member, in the order of a line. `Entry` may be const.
template <class Entry, class Field>
void visit_fields(Entry& entry, const Field& field) {
  using Kind = std::remove_const_t<Entry>;
  if constexpr (std::is_same_v<Kind, Report>) {
    field("frame", entry.frame);
    field("pts", entry.pts);
    field("width", entry.width);
    field("height", entry.height);
    field("hands", entry.hands);
    field("candidates", entry.candidates);
    field("objects", entry.objects);
    field("pointing", entry.pointing);
    field("recognised", entry.recognised);
    field("regions", entry.regions);
  } else if constexpr (std::is_same_v<Kind, Report::Hand>) {
    field("id", entry.id);
    field("x", entry.x);
    field("y", entry.y);
    field("box", entry.box);
    field("score", entry.score);
    field("gesture", entry.gesture);
    field("swipe", entry.swipe);
    field("side", entry.side);
    field("joints", entry.joints);
  } else if constexpr (std::is_same_v<Kind, Report::Object>) {
    field("id", entry.id);
    field("label", entry.label);
    field("box", entry.box);
    field("score", entry.score);
    field("moving", entry.moving);
    visit_fields(entry.pose, field);
    field("table", entry.table);
    field("held_by", entry.held_by);
  } else if constexpr (std::is_same_v<Kind, Report::Pose>) {
    field("translation", entry.translation);
    field("rotation", entry.rotation);
  } else if constexpr (std::is_same_v<Kind, Report::Pointing>) {
    field("pointer", entry.pointer);
    field("target", entry.target);
    field("pointer_id", entry.pointer_id);
    field("target_id", entry.target_id);
  } else {
    field("label", entry.label);
    field("box", entry.box);
    field("score", entry.score);
  }
}

template <class Entry>
void write_fields(const Entry& entry, Json& json) {
  constexpr std::size_t usual_fields = 10;
  json = Json::object();
  auto& fields = json.get_ref<Json::object_t&>();
  fields.reserve(usual_fields);  // growing would copy them whole
  visit_fields(entry, [&](const char* name, const auto& member) {
    if constexpr (requires { member.has_value(); }) {
      if (member) fields.emplace_back(name, *member);
    } else {
      fields.emplace_back(name, member);
    }
  });
}

/// Optional members and texts may be left out.
template <class Entry>
void read_fields(const Json& json, Entry& entry) {
  visit_fields(entry, [&]<class Member>(const char* name, Member& member) {
    const bool is_given = json.contains(name) && !json[name].is_null();
    if constexpr (requires { member.has_value(); }) {
      if (is_given) member = json[name].get<typename Member::value_type>();
    } else if (is_given || !std::is_same_v<Member, std::string>) {
      json.at(name).get_to(member);
    }
  });
}

}  // namespace

void to_json(Json& json, const Report::Pose& pose) { write_fields(pose, json); }
void to_json(Json& json, const Report::Region& region) { write_fields(region, json); }
void to_json(Json& json, const Report::Hand& hand) { write_fields(hand, json); }
void to_json(Json& json, const Report::Object& object) { write_fields(object, json); }
void to_json(Json& json, const Report::Pointing& pair) { write_fields(pair, json); }
void to_json(Json& json, const Report& report) { write_fields(report, json); }

void from_json(const Json& json, Report::Pose& pose) { read_fields(json, pose); }
void from_json(const Json& json, Report::Region& region) { read_fields(json, region); }
void from_json(const Json& json, Report::Hand& hand) { read_fields(json, hand); }
void from_json(const Json& json, Report::Object& object) { read_fields(json, object); }
void from_json(const Json& json, Report::Pointing& pair) { read_fields(json, pair); }

std::string json_line_of(const Report& report) {
  return Json(report).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Report report_from(std::string_view json_line) {
  Report report;
  read_fields(Json::parse(json_line), report);
  return report;
}

}  // namespace tangible
