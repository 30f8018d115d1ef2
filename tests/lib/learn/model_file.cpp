#include "core/files.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

constexpr ModelFormat format{"things", 2};

static std::filesystem::path saved_file() {
  auto path = scratch_folder() / "thing.model";
  ModelFile file;
  file.put("numbers", std::vector{1, 2, 3});
  file.save(path, format);
  return path;
}

TEST(arrays_come_back_as_they_were_put) {
  const ModelFile file = ModelFile::load(saved_file(), {"things", 3});
  ck_assert(file.get<int>("numbers") == std::vector({1, 2, 3}));
  ASSERT_CONTAINS(failure_of([&] { std::ignore = file.get<int>("others"); }),
                  "'others' is missing");
}

TEST(a_newer_or_foreign_file_is_refused_with_the_reason) {
  const auto path = saved_file();
  ASSERT_CONTAINS(failure_of([&] {
                    ModelFile::load(path, {"things", 1});
                  }),
                  "needs a newer gst-tangible");
  ASSERT_CONTAINS(failure_of([&] { ModelFile::load(path, {"hands", 2}); }), "not a model of hands");
  ASSERT_CONTAINS(failure_of([&] { ModelFile::load(path.parent_path(), format); }), "directory");
}

TEST(no_damage_changes_what_is_read) {
  const auto path = saved_file();
  const std::string whole = read_file(path, 1);
  const auto assert_refused_or_same = [&](const std::string& bytes) {
    write_file(path, bytes);
    const std::string failure = failure_of([&] {
      ck_assert(ModelFile::load(path, format).get<int>("numbers") == std::vector({1, 2, 3}));
    });
    if (!failure.empty()) ASSERT_CONTAINS(failure, path.string());
  };
  for (std::size_t index = 0; index < whole.size(); ++index) {
    std::string changed = whole;
    changed[index] = static_cast<char>(changed[index] ^ 0x55);
    assert_refused_or_same(changed);
    assert_refused_or_same(whole.substr(0, index));
  }
}

TEST(a_tree_that_reads_outside_its_window_is_refused) {
  HandModel model = shipped_model();
  model.cascade.trees[5].splits[1].feature = acf::feature_count;
  const auto path = scratch_folder() / "hands.model";
  model.save(path);
  ASSERT_CONTAINS(failure_of([&] { HandModel::load(path); }), "acf.trees");
}

}  // namespace tangible::test
