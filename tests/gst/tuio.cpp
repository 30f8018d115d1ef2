#include <lo/lo.h>

#include <numbers>
#include <set>

#include "geometry/pose.hpp"
#include "output/tuio_writer.hpp"
#include "report/report_json.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

/// A list for each message in a bundle: its address, and then its arguments.
static Json messages_in(std::string bundle) {
  Json messages = Json::array();
  for (std::size_t start = 16; start < bundle.size();) {
    const guint32 size = GST_READ_UINT32_BE(&bundle[start]);
    char* data = &bundle[start + 4];
    lo_message message = lo_message_deserialise(data, size, nullptr);
    Json& fields = messages.emplace_back(Json::array({std::string(data)}));
    for (int index = 0; index < lo_message_get_argc(message); ++index) {
      // liblo aligns its union of all types only as a 32-bit one needs.
      const void* value = lo_message_get_argv(message)[index];
      const char type = lo_message_get_types(message)[index];
      fields.push_back(type == 's'   ? Json(static_cast<const char*>(value))
                       : type == 'i' ? Json(*static_cast<const std::int32_t*>(value))
                                     : Json(*static_cast<const float*>(value)));
    }
    lo_message_free(message);
    start += 4 + size;
  }
  return messages;
}

TEST(a_bundle_is_source_alive_sets_and_fseq) {
  const std::string source = hands_source(2, "width=320,height=240", "truth=true");
  const std::vector<Hand> hands = tracks_of(source).at(1);
  const auto bundles = output_of(source + " ! tuioenc source=desk");
  const Json messages = messages_in(bundles.at(1));
  ck_assert(messages[0] == Json({"/tuio/2Dcur", "source", "desk"}));
  ck_assert(messages[1] == Json({"/tuio/2Dcur", "alive", 1, 2}));
  ASSERT_NEAR(messages[3][3], centre(hands[1].box).x / 320, 1e-3);
  ASSERT_NEAR(messages[3][4], centre(hands[1].box).y / 240, 1e-3);
  ck_assert(messages[4] == Json({"/tuio/2Dcur", "fseq", 2}));
  ck_assert(messages_in(bundles.at(2))[1] == Json({"/tuio/2Dcur", "alive"}));
}

TEST(speeds_are_per_second_and_angles_wrap) {
  constexpr float turn = 2 * std::numbers::pi_v<float>;
  TuioWriter writer;
  writer.bundles({"/tuio/2Dobj", "", 1.0}, {{7, 3, {0.5F, 0.5F}, {0.01F * turn}}});
  const Json set = messages_in(
      writer.bundles({"/tuio/2Dobj", "", 1.1}, {{7, 3, {0.53F, 0.46F}, {0.99F * turn}}})[0])[2];
  const std::array<double, 10> wanted{1, 3, 0.53, 0.46, 0.99 * turn, 0.3, -0.4, -0.2, 5, -2};
  ck_assert_uint_eq(set.size(), 2 + wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index)
    ASSERT_NEAR(set[2 + index], wanted[index], 1e-3);
}

TEST(sessions_are_unique_across_profiles_and_fresh_starts) {
  TuioWriter writer;
  const std::vector<TuioItem> item{{1, 0, {0, 0}, {}}};
  std::set<int> sessions;
  for (int start = 0; start < 2; ++start) {
    for (const char* profile : {"/tuio/2Dcur", "/tuio/2Dobj"})
      sessions.insert(messages_in(writer.bundles({profile, "", 0}, item)[0])[1][2].get<int>());
    writer.forget();
  }
  ck_assert_uint_eq(sessions.size(), 4);
  ck_assert(messages_in(writer.bundles({"/tuio/2Dcur", "", 0}, {})[0]).back()[2] == 5);
}

TEST(many_objects_are_split_over_packets_that_each_stand_alone) {
  std::vector<TuioItem> items(64, {0, 0, {0, 0, 0}, {0, 0, 0}});
  for (int id = 0; TuioItem & item : items) item.id = ++id;
  std::set<int> sent;
  for (const std::string& bundle : TuioWriter().bundles({"/tuio/3Dobj", "desk", 0}, items)) {
    const Json messages = messages_in(bundle);
    ck_assert(bundle.size() <= 1472 && messages[1].size() == 2 + items.size() &&
              messages.back() == Json({"/tuio/3Dobj", "fseq", 1}));
    for (std::size_t index = 2; index + 1 < messages.size(); ++index)
      ck_assert(sent.insert(messages[index][2].get<int>()).second);
  }
  ck_assert_uint_eq(sent.size(), items.size());
}

TEST(the_3d_profile_gives_the_pose_back) {
  const std::string source = hands_source(1, "width=320,height=240", "truth=true pattern=table");
  const Json objects = Json::parse(output_of(source + " ! trackjson").at(0))["objects"];
  const Json messages =
      messages_in(output_of(source + " ! tuioenc objects-3d=true volume=4").at(1));
  ck_assert(!objects.empty() && messages.size() == 3 + objects.size());
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const Json& set = messages[2 + index];
    for (int axis = 0; axis < 3; ++axis)
      ASSERT_NEAR(4 * set[4 + axis].get<double>() - (axis < 2 ? 2 : 0),
                  objects[index]["translation"][axis], 1e-4);
    const Eigen::Quaternionf rotation(
        objects[index]["rotation"].get<std::array<float, 4>>().data());
    const Eigen::Quaternionf sent = Eigen::AngleAxisf(set[9].get<float>(), Vector3::UnitZ()) *
                                    Eigen::AngleAxisf(set[8].get<float>(), Vector3::UnitY()) *
                                    Eigen::AngleAxisf(set[7].get<float>(), Vector3::UnitX());
    ck_assert_double_lt(sent.angularDistance(rotation), 1e-3);
  }
}

}  // namespace tangible::test
