#include <opencv2/imgcodecs.hpp>

#include "core/files.hpp"
#include "objects/train/object_file.hpp"
#include "objects/train/views_table.hpp"
#include "support/images.hpp"
#include "support/test.hpp"
#include "train/picture.hpp"

namespace tangible::test {

namespace fs = std::filesystem;

static std::string tetrahedron(const std::string& side) {
  return "v 0 0 0\nv " + side + " 0 0\nv 0 " + side + " 0\nv 0 0 " + side +
         "\nvt 0.5 0.9\nf 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 1/1 4/1 3/1\nf 2/1 3/1 4/1\n";
}

TEST(a_folder_gives_its_name_texture_and_description) {
  file_with("my pen/Model.OBJ", "mtllib a.mtl\nusemtl paint\n" + tetrahedron("10"));
  file_with(
      "my pen/object.json",
      R"({"units": "cm", "symmetry_axis": [0, 2, 0], "pointer": {"tip": [0, 10, 0], "direction": [0, 1, 0]}})");
  const fs::path folder = scratch_folder() / "my pen/";
  ASSERT_CONTAINS(failure_of([&] { load_object(folder, {}); }), "a.mtl', which is not there");
  ck_assert(!load_object(folder, {}, false).object.mesh.has_colours());
  file_with("my pen/a.mtl", "newmtl paint\nmap_Kd paint.png\n");
  ASSERT_CONTAINS(failure_of([&] { load_object(folder, {}); }), "'paint.png', which is not there");
  cv::imwrite(folder / "paint.png", cv::Mat3b(4, 4, {10, 20, 30}));

  const KnownObject object = load_object(folder, {}).object;
  ck_assert(object.label == "my pen" && object.symmetry_axis == Vector3::UnitY() &&
            object.mesh.textures.at(0)(0, 0) == cv::Vec3b(30, 20, 10));
  ASSERT_NEAR(object.pointer->tip.y(), 0.1, 1e-6);
  ASSERT_NEAR(object.mesh.vertices[0].uv[1], 0.1, 1e-6);
}

TEST(a_texture_is_found_under_a_path_of_the_exporters_machine) {
  file_with("pen/a.mtl", "newmtl paint\r\nmap_Kd C:\\Users\\me\\Paint.PNG\r\n");
  file_with("pen/Object.JSON",
            "\xEF\xBB\xBF"
            R"({"Units": "MM", "pointer": null})");
  const fs::path folder =
      file_with("pen/model.obj", "mtllib A.MTL \nusemtl paint\n" + tetrahedron("20")).parent_path();
  cv::imwrite(folder / "paint.png", cv::Mat4b(4, 4, {10, 20, 30, 0}));
  const KnownObject object = load_object(folder, {}).object;
  ck_assert(object.mesh.textures.at(0)(0, 0) == cv::Vec3b(30, 20, 10));
  ASSERT_NEAR(object.shape.radius, 0.0173, 1e-4);
}

TEST(units_are_stated_or_checked_for_sense) {
  const LoadedObject large = load_object(file_with("mm.obj", tetrahedron("100")), {});
  ck_assert(large.units_were_guessed);
  ASSERT_NEAR(large.object.shape.radius, 0.0866, 1e-4);
  const fs::path ambiguous = file_with("cm.obj", tetrahedron("10"));
  ASSERT_CONTAINS(failure_of([&] { load_object(ambiguous, {}); }), "--units");
  ASSERT_NEAR(load_object(ambiguous, 0.01F).object.shape.radius, 0.0866, 1e-4);
}

TEST(a_description_goes_with_its_mesh_and_no_key_is_passed_over) {
  const fs::path mesh = file_with("part.obj", tetrahedron("1"));
  ASSERT_CONTAINS(failure_of([&] { load_object(mesh, {}); }), "metres, inches or");
  file_with("object.json", R"({"unit": "Inches", "diameter": 2, "note": "a cog"})");
  ASSERT_NEAR(load_object(mesh, {}).object.shape.radius, 0.022, 1e-4);
  file_with("object.json", R"({"scale": 0.1})");
  ASSERT_CONTAINS(failure_of([&] { load_object(mesh, {}); }), "has 'scale', which is unknown");
  file_with("other.obj", tetrahedron("1"));
  ASSERT_CONTAINS(failure_of([&] { load_object(mesh, {}); }), "any of the meshes");
}

TEST(a_broken_mesh_is_named) {
  for (const std::string& text : {std::string("nonsense that is long enough\n"), tetrahedron("0"),
                                  tetrahedron("0.1") + "f 1 2 9\n", tetrahedron("nan")}) {
    ASSERT_CONTAINS(failure_of([&] { load_object(file_with("bad.obj", text), {}); }), "bad.obj: ");
  }
}

TEST(a_views_table_is_read_however_it_was_saved) {
  for (const char* text :
       {"file,label,qx,qy,qz,qw\na b.jpg,cup,0,0,0.6,0.8",
        "\xEF\xBB\xBFMy views\r\n\r\nLabel;File;QW;qz;qy;qx\r\n;;;;;\r\ncup;a "
        "b.jpg;0,8;0,6;0;0\r\n",
        "file\tlabel\tqx\tqy\tqz\tqw\tnote\n\"a b.jpg\"\t cup \t0\t0\t6e-1\t.8\t\n",
        "sep=|\rfile|label|qx|qy|qz|qw|\r\rfile|label|qx|qy|qz|qw|\ra b.jpg|cup|0|0|+0.6|0.8|a "
        "note\r"}) {
    const ViewsTable table = ViewsTable::read(file_with("views.csv", text));
    ck_assert(table.rows.size() == 1 && table.rows[0].label == "cup" &&
              table.rows[0].file == scratch_folder() / "a b.jpg");
    ASSERT_NEAR(table.rows[0].rotation(1, 0), 0.96, 1e-6);
  }
}

TEST(a_bad_views_table_names_the_view_and_the_cause) {
  const auto failure_with = [](const std::string& text) {
    return failure_of([&] { ViewsTable::read(file_with("views.csv", text)); });
  };
  const std::string header = "file,label,qx,qy,qz,qw\n";
  ASSERT_CONTAINS(failure_with(header + "a,b,0,0,0,1\na,b,0,0,x,1"), "line 3: 'qz' is 'x'");
  ASSERT_CONTAINS(failure_with(header + "a,b,0,0,0,90"), "unit quaternion");
  ASSERT_CONTAINS(failure_with(header + "a,b,0,0,0,6,0,8"), "more fields");
  ASSERT_CONTAINS(failure_with("file,label,qx\na,b,0"), "no column 'qy'");
  ASSERT_CONTAINS(failure_with("file,label,qx,qy,qz,qw,x,y,w,h,tx,ty,tz\na,b"),
                  "camera.json: No such file");
  ASSERT_CONTAINS(failure_with("a,b,0,0,0,1"), "has no header");
}

}  // namespace tangible::test
