#include <set>

#include "common/transform.hpp"
#include "elements.hpp"
#include "geometry/pose.hpp"
#include "output/tuio_writer.hpp"

namespace tangible {
namespace {

constexpr const char* cursors_2d = "/tuio/2Dcur";
constexpr const char* objects_2d = "/tuio/2Dobj";
constexpr const char* objects_3d = "/tuio/3Dobj";

float within_range(double share) { return static_cast<float>(std::clamp(share, 0.0, 1.0)); }

std::vector<float> place_of(const Report::Rectangle& box, const Report& report) {
  return {within_range((box[0] + box[2] / 2) / report.width),
          within_range((box[1] + box[3] / 2) / report.height)};
}

Matrix3 rotation_of(const Report::Object& object) {
  return Eigen::Quaterniond(object.pose.rotation.data()).toRotationMatrix().cast<float>();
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

  void declare(Parameters& parameters) override {
    parameters
        .choice("transport", transport_, "TangibleTuioTransport",
                {{"udp", "A bare bundle in each buffer, for udpsink"},
                 {"tcp", "Each bundle after its length, for tcpserversink"}},
                "How the packets will travel")
        .read_at_start();
    parameters.text("source", source_, "The name by which clients tell this tracker from others");
    parameters.flag("objects-3d", send_3d_, "Send the objects' poses as 3Dobj too");
    parameters.number("volume", volume_, 0.01, 100,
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
  void encode(const Report& report) override {
    Surface surface;
    if (report.hands) {
      std::vector<TuioItem>& cursors = surface[cursors_2d];
      for (const Report::Hand& hand : *report.hands)
        cursors.push_back({hand.id.value_or(0), 0, place_of(hand.box, report), {}});
    }
    if (report.objects) add_objects(*report.objects, report, surface);
    send(surface, report.time);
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

  void add_objects(const std::vector<Report::Object>& objects, const Report& report,
                   Surface& surface) {
    std::erase_if(heading_axes_, [&](const auto& axis) {
      return std::ranges::count(objects, axis.first, &Report::Object::id) == 0;
    });
    std::vector<TuioItem>& flat = surface[objects_2d];
    for (const Report::Object& object : objects) {
      flat.push_back(
          {object.id, object.class_id, place_of(object.box, report), {heading_of(object)}});
      if (!send_3d_ || !object.pose.translation) continue;
      const auto [x, y, z] = *object.pose.translation;
      surface[objects_3d].push_back({object.id,
                                     object.class_id,
                                     {within_range(x / volume_ + 0.5),
                                      within_range(y / volume_ + 0.5), within_range(z / volume_)},
                                     euler_angles(rotation_of(object))});
    }
  }

  /// The direction in the picture of the mesh's x axis, or of its y axis if the object arrived with
  /// x towards the camera.
  float heading_of(const Report::Object& object) {
    const Matrix3 rotation = rotation_of(object);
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

bool register_tuioenc(GstPlugin* plugin) { return Element::register_kind<TuioEnc>(plugin); }

}  // namespace tangible
