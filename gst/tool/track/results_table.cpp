#include "tool/track/results_table.hpp"

#include <array>

#include "core/csv.hpp"
#include "output/json_tree.hpp"

namespace tangible {
namespace {

struct Column {
  const char* title;
  const char* field;
  int index = -1;  ///< in the field's list, if it is one
};

constexpr std::array frame_columns{Column{"frame", "frame"}, Column{"pts", "pts"},
                                   Column{"frame_width", "width"},
                                   Column{"frame_height", "height"}};

constexpr std::array entry_columns{Column{"kind", "kind"},         Column{"id", "id"},
                                   Column{"label", "label"},       Column{"left", "box", 0},
                                   Column{"top", "box", 1},        Column{"width", "box", 2},
                                   Column{"height", "box", 3},     Column{"score", "score"},
                                   Column{"side", "side"},         Column{"gesture", "gesture"},
                                   Column{"swipe", "swipe"},       Column{"moving", "moving"},
                                   Column{"held_by", "held_by"},   Column{"points_at", "points_at"},
                                   Column{"tx", "translation", 0}, Column{"ty", "translation", 1},
                                   Column{"tz", "translation", 2}, Column{"qx", "rotation", 0},
                                   Column{"qy", "rotation", 1},    Column{"qz", "rotation", 2},
                                   Column{"qw", "rotation", 3}};

template <std::size_t Count>
std::string cells_of(const Json& fields, const std::array<Column, Count>& columns) {
  std::string cells;
  for (const Column& column : columns) {
    if (&column != columns.data()) cells += ',';
    const auto found = fields.find(column.field);
    if (found == fields.end() || found->is_null()) continue;
    const Json& value = column.index < 0 ? *found : found->at(column.index);
    cells += value.is_string() ? csv_text_cell(value.get<std::string>()) : value.dump();
  }
  return cells;
}

/// The hands and objects of a line, each with its kind.
std::vector<Json> entries_of(const Json& line) {
  std::vector<Json> entries;
  for (const std::string kind : {"hand", "object"}) {
    for (Json entry : list_in(line, (kind + "s").c_str())) {
      entry["kind"] = kind;
      for (const Json& pair : list_in(line, "pointing")) {
        if (kind == "object" && pair["pointer_id"] == entry["id"])
          entry["points_at"] = pair["target_id"];
      }
      entries.push_back(std::move(entry));
    }
  }
  return entries;
}

/// MOTChallenge counts frames and pixels from 1.
std::string mot_row(const Json& line, std::size_t id, const Json& entry) {
  const Json& box = entry["box"];
  const auto from_one = [](double pixels) { return std::round(10 * (pixels + 1)) / 10; };
  const Json row{line["frame"].get<std::int64_t>() + 1,
                 id,
                 from_one(box[0]),
                 from_one(box[1]),
                 box[2],
                 box[3],
                 entry["score"],
                 -1,
                 -1,
                 -1};
  const std::string list = row.dump();
  return list.substr(1, list.size() - 2);
}

}  // namespace

std::string ResultsTable::header() const {
  if (format_ != TextFormat::csv) return "";
  std::string titles;
  for (const Column& column : frame_columns) titles += column.title + std::string(",");
  for (const Column& column : entry_columns) titles += column.title + std::string(",");
  titles.back() = '\n';
  return titles;
}

std::string ResultsTable::rows(std::string_view json_line) {
  if (format_ == TextFormat::json_lines) return std::string(json_line);
  const Json line = Json::parse(json_line);
  std::string rows;
  for (const Json& entry : entries_of(line)) {
    if (format_ == TextFormat::csv) {
      rows += cells_of(line, frame_columns) + ',' + cells_of(entry, entry_columns) + '\n';
    } else {
      const std::pair key(entry["kind"].get<std::string>(), entry["id"].get<int>());
      rows +=
          mot_row(line, mot_ids_.try_emplace(key, mot_ids_.size() + 1).first->second, entry) + '\n';
    }
  }
  return rows;
}

}  // namespace tangible
