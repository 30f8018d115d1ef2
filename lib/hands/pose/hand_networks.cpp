#include "hands/pose/hand_networks.hpp"

#include "learn/logistic.hpp"

namespace tangible {
namespace {

/// One anchor's answer, in the network's pixels from the middle of its input.
struct PalmGuess {
  [[nodiscard]] Box square() const { return square_around(middle, size.x); }

  Point middle;
  Point size;
  Point wrist;
  Point knuckle;  ///< of the middle finger
  float score;
};

std::vector<PalmGuess> read_anchors(const Inference& network, float least_score) {
  struct Grid {
    int cell;
    int anchors;
  };
  constexpr std::size_t values_per_anchor = 18;
  const float least = log_odds_of(least_score);
  const cv::Size size = network.size();
  const std::span<const float> log_odds = network.output(1);
  std::vector<PalmGuess> guesses;
  std::size_t anchor = 0;
  for (const Grid grid : {Grid{8, 2}, Grid{16, 6}}) {
    const int columns = size.width / grid.cell;
    for (int index = 0; index < columns * (size.height / grid.cell) * grid.anchors;
         ++index, ++anchor) {
      if (log_odds[anchor] < least) continue;
      const int cell = index / grid.anchors;
      const Point origin =
          (Point(cv::Point(cell % columns, cell / columns)) + Point(0.5F, 0.5F)) * grid.cell -
          Point(cv::Size2f(size)) / 2;
      const float* values = &network.output(0)[anchor * values_per_anchor];
      const auto pair = [&](int at) { return Point(values[2 * at], values[2 * at + 1]); };
      guesses.push_back({origin + pair(0), pair(1), origin + pair(2), origin + pair(4),
                         probability_of(log_odds[anchor])});
    }
  }
  return guesses;
}

/// Takes the best guess and those that overlap it out of the list, and gives their weighted mean.
PalmGuess take_best(std::vector<PalmGuess>& guesses) {
  constexpr float same_palm = 0.3F;
  std::iter_swap(guesses.begin(), std::ranges::max_element(guesses, {}, &PalmGuess::score));
  const PalmGuess best = guesses[0];
  const auto others = std::partition(
      guesses.begin() + 1, guesses.end(),
      [&](const PalmGuess& guess) { return overlap(guess.square(), best.square()) > same_palm; });
  PalmGuess mean = best;
  float weight = 0;
  for (auto guess = guesses.begin(); guess != others; ++guess) {
    weight += guess->score;
    for (const auto part :
         {&PalmGuess::middle, &PalmGuess::size, &PalmGuess::wrist, &PalmGuess::knuckle})
      mean.*part += ((*guess).*part - mean.*part) * (guess->score / weight);
  }
  guesses.erase(guesses.begin(), others);
  return mean;
}

/// The networks miss dark hands. This is the strength of the tone curve that makes the middle of
/// the square bright enough for them.
float lift_for(const WorkingImage& image, const UprightSquare& square) {
  constexpr float bright_enough = 0.4F;
  constexpr float most_lift = 3;
  constexpr int level = 2;
  const cv::Mat1b luma = image.levels[level].luma.mat();
  const cv::Rect middle =
      cells_under(square_around(square.middle, square.side / 4), 1 << level, luma.size());
  if (middle.empty()) return 0;
  const auto mean = static_cast<float>(cv::mean(luma(middle))[0] + 1) / 256;
  return std::clamp((bright_enough - mean) / (mean * (1 - bright_enough)), 0.0F, most_lift);
}

}  // namespace

void Cropper::crop(const FramePair& frame, const UprightSquare& square, Outside outside,
                   Inference& network) {
  const cv::Size size = network.size();
  // The smallest picture that has the detail, so that sampling it does not alias.
  const int level = std::min(cvFloor(std::log2(std::max(square.side / size.width, 0.5F))),
                             WorkingImage::level_count - 1);
  const FrameView source = level < 0 ? frame.pixels : frame.image.levels[level].view();
  const Rescale to_source(frame.image.size(), source.size());
  const Box picture = bounds_of(source.size());
  const Point step = to_source(UprightSquare::turned({square.side / size.width, 0}, square.angle));
  const float lift = lift_for(frame.image, square);
  row_.resize(size.width);
  float* input = network.input().data();
  for (int y = 0; y < size.height; ++y) {
    const Point first = to_source(square.to_picture(
        Point(0.5F - size.width / 2.0F, y + 0.5F - size.height / 2.0F) / size.width));
    for (int x = 0; x < size.width; ++x) {
      row_.x[x] = first.x + step.x * x;
      row_.y[x] = first.y + step.y * x;
    }
    row_.read(source);
    for (std::vector<float>& colour : row_.rgb) {
      for (float& value : colour) {
        const float bounded = std::min(std::max(value, 0.0F), 255.0F);
        value = bounded * (1 + lift) / (255 + lift * bounded);
      }
    }
    for (int x = 0; x < size.width; ++x) {
      const bool shown = outside == Outside::edge || picture.contains(Point(row_.x[x], row_.y[x]));
      for (const auto& colour : row_.rgb) *input++ = shown ? colour[x] : 0;
    }
  }
}

std::vector<PalmNetwork::Palm> PalmNetwork::find(const FramePair& frame,
                                                 const UprightSquare& square, float least_score) {
  constexpr float hand_per_palm = 2.6F;
  constexpr std::size_t max_palms = 12;
  cropper_.crop(frame, square, Cropper::Outside::black, network_);
  network_.run();
  std::vector<PalmGuess> guesses = read_anchors(network_, least_score);
  std::vector<Palm> palms;
  const float scale = 1.0F / size().width;
  while (!guesses.empty() && palms.size() < max_palms) {
    const PalmGuess palm = take_best(guesses);
    const float angle = UprightSquare::angle_of(palm.knuckle - palm.wrist);
    const Point middle = palm.middle + UprightSquare::turned({0, -palm.size.y / 2}, angle);
    const float side = hand_per_palm * std::max(palm.size.x, palm.size.y) * scale * square.side;
    if (side > 0)
      palms.push_back(
          {{square.to_picture(middle * scale), side, square.angle + angle}, palm.score});
  }
  return palms;
}

LandmarkNetwork::Reading LandmarkNetwork::read(const FramePair& frame,
                                               const UprightSquare& square) {
  cropper_.crop(frame, square, Cropper::Outside::edge, network_);
  network_.run();
  Reading reading{{}, network_.output(1)[0]};
  const std::span<const float> marks = network_.output(0);
  for (int joint = 0; joint < Skeleton::joint_count; ++joint) {
    reading.skeleton.joints[joint] =
        square.to_picture(Point(marks[3 * joint], marks[3 * joint + 1]) / side - Point(0.5F, 0.5F));
    reading.skeleton.depths[joint] = marks[3 * joint + 2] * square.side / side;
  }
  reading.skeleton.rightness = log_odds_of(network_.output(2)[0]);
  return reading;
}

}  // namespace tangible
