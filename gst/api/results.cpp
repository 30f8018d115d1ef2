#include "api/results_handle.hpp"
#include "report/report_json.hpp"

TangibleResults* tangible_results_from_json(const char* line) {
  try {
    return line != nullptr ? tangible::new_c_results(tangible::report_from(line), line) : nullptr;
  } catch (const std::exception&) {
    return nullptr;
  }
}

void tangible_results_free(TangibleResults* results) { delete results; }

int tangible_results_width(const TangibleResults* results) { return results->width(); }

int tangible_results_height(const TangibleResults* results) { return results->height(); }

size_t tangible_results_hand_count(const TangibleResults* results) { return results->hand_count(); }

const TangibleHand* tangible_results_hand(const TangibleResults* results, size_t index) {
  return index < results->hand_count() ? &results->hand(index) : nullptr;
}

size_t tangible_results_object_count(const TangibleResults* results) {
  return results->object_count();
}

const TangibleObject* tangible_results_object(const TangibleResults* results, size_t index) {
  return index < results->object_count() ? &results->object(index) : nullptr;
}

const char* tangible_results_json(const TangibleResults* results) { return results->json(); }
