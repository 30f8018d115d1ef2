#pragma once

#include <string>
#include <string_view>

namespace tangible {

/// Writes JSON on one line as it is told. Building a tree first costs more than a frame's results
/// may.
class JsonWriter {
 public:
  /// Names the next value. Names are ours, and need no escapes.
  JsonWriter& key(std::string_view name);

  template <class Content>
  void object(const Content& write_fields) {
    enclose('{', write_fields, '}');
  }

  template <class Items, class Write>
  void list(const Items& items, const Write& write_item) {
    enclose(
        '[',
        [&] {
          for (const auto& item : items) write_item(item);
        },
        ']');
  }

  template <class Items, class Write>
  void objects(const Items& items, const Write& write_fields) {
    list(items, [&](const auto& item) { object([&] { write_fields(item); }); });
  }

  template <class Numbers>
  void numbers(const Numbers& values, int decimals) {
    list(values, [&](double value) { number(value, decimals); });
  }

  /// Always with a point, so that readers give it one type. Null if it is not finite.
  void number(double value, int decimals);
  void integer(long long value) { next().append(std::to_string(value)); }
  void flag(bool value) { next().append(value ? "true" : "false"); }
  /// Valid whatever bytes it holds.
  void text(const std::string& value);

  [[nodiscard]] const std::string& line() const { return line_; }

 private:
  /// The line, with a comma if the next value needs one.
  std::string& next();

  template <class Content>
  void enclose(char open, const Content& write, char close) {
    next().push_back(open);
    write();
    line_.push_back(close);
  }

  std::string line_;
};

}  // namespace tangible
