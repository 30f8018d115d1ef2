#include "image/masks.hpp"

#include <algorithm>
#include <functional>

namespace tangible {
namespace {

/// Combines each pixel with its eight neighbours.
template <class Combine>
void spread(cv::Mat1b& mask, cv::Mat1b& scratch, Combine combine) {
  const int last = mask.cols - 1;
  for (int y = 0; y < mask.rows; ++y) {
    const std::uint8_t* above = mask[std::max(y - 1, 0)];
    const std::uint8_t* here = mask[y];
    const std::uint8_t* below = mask[std::min(y + 1, mask.rows - 1)];
    std::uint8_t* __restrict out = scratch[y];
    for (int x = 0; x <= last; ++x) out[x] = combine(combine(above[x], here[x]), below[x]);
  }
  for (int y = 0; y < mask.rows; ++y) {
    const std::uint8_t* in = scratch[y];
    std::uint8_t* __restrict out = mask[y];
    out[0] = combine(in[0], in[std::min(1, last)]);
    for (int x = 1; x < last; ++x) out[x] = combine(combine(in[x - 1], in[x]), in[x + 1]);
    out[last] = combine(in[std::max(last - 1, 0)], in[last]);
  }
}

}  // namespace

const std::vector<BlobFiller::Run>& BlobFiller::fill(cv::Mat1b& mask, cv::Point seed,
                                                     std::uint8_t value, Touch touch) {
  const std::uint8_t wanted = mask(seed);
  CV_Assert(wanted != value);
  const int width = mask.cols;
  const auto claim = [&](int y, int x) {
    std::uint8_t* row = mask[y];
    Run run{y, x, x + 1};
    while (run.begin > 0 && row[run.begin - 1] == wanted) --run.begin;
    while (run.end < width && row[run.end] == wanted) ++run.end;
    std::fill(row + run.begin, row + run.end, value);
    return runs_.emplace_back(run).end;
  };
  const int reach = touch == Touch::corners ? 1 : 0;
  runs_.clear();
  claim(seed.y, seed.x);
  for (std::size_t next = 0; next < runs_.size();) {
    const Run run = runs_[next++];
    for (const int y : {run.y - 1, run.y + 1}) {
      if (y < 0 || y >= mask.rows) continue;
      const std::uint8_t* row = mask[y];
      const int end = std::min(run.end + reach, width);
      for (int x = std::max(run.begin - reach, 0); x < end; ++x) {
        if (row[x] == wanted) x = claim(y, x);
      }
    }
  }
  return runs_;
}

void mark_above(const cv::Mat1b& values, int level, cv::Mat1b& mask) {
  mask.create(values.size());
  const auto most = cv::saturate_cast<std::uint8_t>(level);
  for (int y = 0; y < values.rows; ++y)
    std::transform(values[y], values[y] + values.cols, mask[y],
                   [most](std::uint8_t value) { return value > most ? 255 : 0; });
}

void close_gaps(cv::Mat1b& mask, cv::Mat1b& scratch) {
  scratch.create(mask.size());
  spread(mask, scratch, std::bit_or<std::uint8_t>());
  spread(mask, scratch, std::bit_and<std::uint8_t>());
}

}  // namespace tangible
