// Tracks hands, and objects if a model is given, in the frames that OpenCV reads.
//
//   c++ opencv.cpp $(pkg-config --cflags --libs tangible) -o opencv
//   ./opencv VIDEO [OBJECT_MODEL]
#include <iostream>
#include <opencv2/videoio.hpp>
#include <tangible/tracker.hpp>

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("Usage: opencv VIDEO [OBJECT_MODEL]");
  cv::VideoCapture video(argv[1]);
  if (!video.isOpened()) throw std::runtime_error(argv[1] + std::string(": cannot be read"));

  tangible::Tracker::Options options;
  if (argc > 2) options.object_model = argv[2];
  tangible::Tracker tracker(options);

  for (cv::Mat frame; video.read(frame);) {
    const tangible::Tracked found = tracker.track(frame, video.get(cv::CAP_PROP_POS_MSEC) / 1000);
    for (const TangibleHand& hand : found.hands)
      std::cout << "hand " << hand.id << " at " << hand.centre.x << ' ' << hand.centre.y << '\n';
    for (const TangibleObject& object : found.objects)
      std::cout << object.label << ' ' << object.id << " is " << object.pose.translation[2]
                << " m away\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
