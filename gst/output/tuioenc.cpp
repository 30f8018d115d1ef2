#include <set>

#include "common/transform.hpp"
#include "elements.hpp"
#include "hands/hands.hpp"
#include "objects/objects.hpp"
#include "output/tuio_writer.hpp"

namespace tangible {
namespace {

constexpr const char* cursors_2d = "/tuio/2Dcur";
constexpr const char* objects_2d = "/tuio/2Dobj";
constexpr const char* objects_3d = "/tuio/3Dobj";

float within_range(float share) { return std::clamp(share, 0.0F, 1.0F); }

std::vector<float> place_of(const Box& box, cv::Size picture) {
  return {within_range(centre(box).x / picture.width),
          within_range(centre(box).y / picture.height)};
}

/// From 0 to a full turn.
float angle_of(float y, float x) {
  const float angle = std::atan2(y, x);
  return angle < 0 ? angle + 360 * degree : angle;
}

/// Turns about x, then y, then z.
std::vector<float> euler_angles(const Matrix3& r) {
  return {angle_of(r(2, 1), r(2, 2)), angle_of(-r(2, 0), std::hypot(r(2, 1), r(2, 2))),
          angle_of(r(1, 0), r(0, 0))};
}

class TuioEnc : public Encoder {
 public:
  static constexpr ElementInfo info{"tuioenc", "Results as TUIO",
                                    "Writes TUIO 1.1 packets: hands as cursors, and objects"};

 private:
  enum class Transport { udp, tcp };

  void declare(Properties& properties) override {
    properties.choice("transport", transport_, "TangibleTuioTransport",
                      {{"udp", "A bare bundle in each buffer, for udpsink"},
                       {"tcp", "Each bundle after its length, for tcpserversink"}},
                      "How the packets will travel", Properties::Changes::when_stopped);
    properties.text("source", source_, "The name by which clients tell this tracker from others");
    properties.flag("objects-3d", send_3d_, "Send the objects' poses as 3Dobj too");
    properties.number("volume", volume_, 0.01, 100,
                      "The side in metres of the cube before the camera that 3Dobj maps to 0..1");
  }
  [[nodiscard]] const char* output_caps() const override { return "application/x-tuio"; }
  void start() override {
    framed_ = transport_ == Transport::tcp;
    profiles_.clear();
  }
  void reset() override {
    writer_.forget();
    heading_axes_.clear();
  }
  void encode(GstBuffer* buffer, GstClockTime /*position*/) override {
    Surface surface;
    const Results* results = results_to_show(buffer);
    if (results != nullptr) {
      add_hands(*results, surface);
      add_objects(*results, surface);
    }
    send(surface, results != nullptr ? results->find<Analysis>()->time : 0);
  }
  /// Clients would otherwise keep the last touches for ever.
  void finish() override { send({}, 0); }

  using Surface = std::map<const char*, std::vector<TuioItem>>;

  void send(Surface surface, double time) {
    for (const char* profile : {cursors_2d, objects_2d, objects_3d}) {
      if (surface.contains(profile)) profiles_.insert(profile);
      if (!profiles_.contains(profile)) continue;
      for (std::string& bytes :
           writer_.bundles({profile, source_.c_str(), time}, surface[profile])) {
        const guint32 length = GUINT32_TO_BE(bytes.size());
        if (framed_) bytes.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
        emit(bytes);
      }
    }
  }

  static void add_hands(const Results& results, Surface& surface) {
    const auto* hands = results.find<Hands>();
    if (hands == nullptr) return;
    std::vector<TuioItem>& items = surface[cursors_2d];
    for (const Hand& hand : hands->list)
      items.push_back({hand.id, 0, place_of(hand.box, results.find<Analysis>()->size), {}});
  }

  void add_objects(const Results& results, Surface& surface) {
    const auto* objects = results.find<Objects>();
    if (objects == nullptr) return;
    std::erase_if(heading_axes_, [&](const auto& axis) {
      return std::ranges::count(objects->list, axis.first, &TrackedObject::id) == 0;
    });
    std::vector<TuioItem>& flat = surface[objects_2d];
    for (const TrackedObject& object : objects->list) {
      flat.push_back({object.id,
                      object.number,
                      place_of(object.box, results.find<Analysis>()->size),
                      {heading_of(object)}});
      if (!send_3d_ || !object.has_translation) continue;
      const Vector3 place = object.mesh_to_camera.translation() / static_cast<float>(volume_);
      surface[objects_3d].push_back({object.id,
                                     object.number,
                                     {within_range(place.x() + 0.5F),
                                      within_range(place.y() + 0.5F), within_range(place.z())},
                                     euler_angles(object.mesh_to_camera.linear())});
    }
  }

  /// The direction in the picture of the mesh's x axis, or of its y axis if the object arrived with
  /// x towards the camera.
  float heading_of(const TrackedObject& object) {
    const Matrix3 rotation = object.mesh_to_camera.linear();
    const int axis =
        heading_axes_.try_emplace(object.id, std::abs(rotation(2, 0)) > 0.8F ? 1 : 0).first->second;
    return angle_of(rotation(1, axis), rotation(0, axis));
  }

  Transport transport_ = Transport::udp;
  std::string source_ = "gst-tangible";
  bool send_3d_ = false;
  double volume_ = 2;

  bool framed_ = false;
  TuioWriter writer_;
  std::set<const char*> profiles_;  ///< that clients have heard of
  std::map<int, int> heading_axes_;
};

}  // namespace

bool enrol_tuioenc(GstPlugin* plugin) { return Element::enrol<TuioEnc>(plugin); }

}  // namespace tangible
