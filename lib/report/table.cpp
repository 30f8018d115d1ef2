#include "report/table.hpp"

#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

namespace tangible {
namespace {

constexpr std::nullopt_t blank = std::nullopt;

/// Each value gives its cells, with a comma after each.
template <class Value>
std::string cells_of(const Value& value) {
  if constexpr (std::is_same_v<Value, std::nullopt_t>) {
    return ",";
  } else if constexpr (requires { value.has_value(); }) {
    return value ? cells_of(*value) : ",";
  } else if constexpr (std::is_convertible_v<Value, std::string>) {
    return csv_text_cell(value) + ",";
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return std::isfinite(value) ? nlohmann::json(value).dump() + "," : ",";  // as in the lines
  } else {
    std::string cells;
    for (const auto& item : value) cells += cells_of(item);
    return cells;
  }
}

template <class... Values>
std::string row_of(const Values&... values) {
  std::string row = (cells_of(values) + ...);
  row.back() = '\n';
  return row;
}

}  // namespace

std::string csv_text_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  std::ostringstream cell;
  cell << std::quoted(text, '"', '"');
  return cell.str();
}

std::string csv_titles() {
  return "frame,pts,frame_width,frame_height,kind,id,label,left,top,width,height,score,side,"
         "gesture,swipe,moving,held_by,points_at,tx,ty,tz,qx,qy,qz,qw\n";
}

std::string csv_rows(const Report& report) {
  const auto row = [&](const auto&... values) {
    return row_of(report.frame, report.pts, report.width, report.height, values...);
  };
  std::string rows;
  for (const Report::Hand& hand : entries_of(report.hands)) {
    rows += row("hand", hand.id, blank, hand.box, hand.score, hand.side, hand.gesture, hand.swipe,
                std::vector(10, blank));
  }
  for (const Report::Object& object : entries_of(report.objects)) {
    rows += row("object", object.id, object.label, object.box, object.score, blank, blank, blank,
                object.moving, object.held_by, report.target_of(object),
                object.pose.translation.value_or(std::array<double, 3>{NAN, NAN, NAN}),
                object.pose.rotation);
  }
  return rows;
}

std::string MotWriter::rows(const Report& report) {
  const auto from_one = [](double pixels) { return std::round(10 * (pixels + 1)) / 10; };
  std::string rows;
  const auto add = [&](bool is_hand, int id, const Report::Rectangle& box, double score) {
    rows += row_of(report.frame.value_or(0) + 1,
                   numbers_.try_emplace({is_hand, id}, numbers_.size() + 1).first->second,
                   from_one(box[0]), from_one(box[1]), box[2], box[3], score, -1, -1, -1);
  };
  for (const auto& hand : entries_of(report.hands))
    add(true, hand.id.value_or(0), hand.box, hand.score);
  for (const auto& object : entries_of(report.objects))
    add(false, object.id, object.box, object.score);
  return rows;
}

}  // namespace tangible
