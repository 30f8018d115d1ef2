#include <atomic>
#include <thread>

#include "core/random.hpp"
#include "gst/streams/scenes.hpp"
#include "support/test.hpp"

namespace tangible::test {

static bool same(const Tracks& a, const Tracks& b) {
  return std::ranges::equal(a, b, [](const auto& first, const auto& second) {
    return std::ranges::equal(first, second, {}, &Hand::box, &Hand::box);
  });
}

TEST(eight_pipelines_in_one_process_each_give_the_lone_result) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 8);
    std::array<Outcome, 8> outcomes;
    {
      std::vector<std::jthread> threads;
      threads.reserve(outcomes.size());
      for (Outcome& outcome : outcomes)
        threads.emplace_back([&] {
          outcome = outcome_of(kind, recording.source + kind.chain() + " ! trackoverlay");
        });
    }
    const Outcome lone = outcome_of(kind, recording.source + kind.chain());
    assert_right(lone, recording.truth, kind.list);
    for (const Outcome& outcome : outcomes) ck_assert(same(outcome.tracks, lone.tracks));
  }
}

/// Sets a number or flag that may change while playing to either end of its range.
static void disturb(GObject* element, Random& random) {
  guint count = 0;
  g_autofree GParamSpec** specs =
      g_object_class_list_properties(G_OBJECT_GET_CLASS(element), &count);
  GParamSpec* spec = specs[random.below(count)];
  if ((spec->flags & GST_PARAM_MUTABLE_PLAYING) == 0) return;
  const bool high = random.below(2) == 1;
  if (G_IS_PARAM_SPEC_BOOLEAN(spec))
    g_object_set(element, spec->name, static_cast<gboolean>(high), nullptr);
  if (G_IS_PARAM_SPEC_INT(spec))
    g_object_set(element, spec->name,
                 high ? G_PARAM_SPEC_INT(spec)->maximum : G_PARAM_SPEC_INT(spec)->minimum, nullptr);
  if (G_IS_PARAM_SPEC_DOUBLE(spec))
    g_object_set(element, spec->name,
                 high ? G_PARAM_SPEC_DOUBLE(spec)->maximum : G_PARAM_SPEC_DOUBLE(spec)->minimum,
                 nullptr);
}

TEST(properties_may_be_set_to_their_extremes_from_another_thread) {
  for (TrackerKind kind : tracker_kinds()) {
    const Recording recording(kind, 30);
    kind.stages.emplace_back("trackoverlay");
    for (std::size_t index = 0; index < kind.stages.size(); ++index)
      kind.stages[index] += " name=stage" + std::to_string(index);
    Pipeline pipeline(recording.source + kind.chain(2, "queue") +
                      " ! trackjson ! fakesink name=output");
    int lines = 0;
    pipeline.watch("output", "sink", [&](GstBuffer*) { ++lines; });
    const std::jthread meddler([&](const std::stop_token& stop) {
      for (Random random(1); !stop.stop_requested(); g_usleep(100))
        disturb(G_OBJECT(pipeline.element(
                    ("stage" + std::to_string(random.below(kind.stages.size()))).c_str())),
                random);
    });
    const std::string failure = pipeline.run();
    ck_assert_msg(failure.empty() && lines == 30, "%s", failure.c_str());
  }
}

TEST(a_pipeline_gives_the_same_result_after_each_restart) {
  for (const TrackerKind& kind : tracker_kinds()) {
    Pipeline pipeline(Recording(kind, 4).source + kind.chain() +
                      " ! trackjson ! fakesink name=output");
    std::string lines;
    pipeline.watch("output", "sink", [&](GstBuffer* buffer) { lines += bytes_of(buffer); });
    pipeline.run();
    const std::string first = lines;
    ASSERT_CONTAINS(first, "\"id\":1");
    for (int restart = 0; restart < 5; ++restart) {
      lines.clear();
      pipeline.run();
      ck_assert(lines == first);
    }
  }
}

}  // namespace tangible::test
