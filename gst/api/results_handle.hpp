#pragma once

#include <string>

#include "api/tangible/results.h"

/// The plugin makes these and the library reads them. The two may be of different versions, so they
/// share only this table of functions, to which new ones are added at the end.
struct TangibleResults {
  TangibleResults() = default;
  TangibleResults(const TangibleResults&) = delete;
  TangibleResults& operator=(const TangibleResults&) = delete;
  virtual ~TangibleResults() = default;

  [[nodiscard]] virtual int width() const = 0;
  [[nodiscard]] virtual int height() const = 0;
  [[nodiscard]] virtual size_t hand_count() const = 0;
  [[nodiscard]] virtual const TangibleHand& hand(size_t index) const = 0;
  [[nodiscard]] virtual size_t object_count() const = 0;
  [[nodiscard]] virtual const TangibleObject& object(size_t index) const = 0;
  [[nodiscard]] virtual const char* json() const = 0;
};

namespace tangible {

struct Report;

/// `line` is the JSON that the report was read from, if any. The caller frees them.
TangibleResults* new_c_results(Report report, std::string line = "");

}  // namespace tangible
