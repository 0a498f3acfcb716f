#include "compiler/base/strings.hpp"
#include "compiler/syntax/gltf/gltf.hpp"
#include "tests/picture/staged.hpp"
#include "tests/runtime/generated.hpp"

// Reading sets, and casting rays at them.

namespace cine::test {
namespace {

using geometry::Scenery;
using geometry::Triangle;

Scenery scenery_of(const Names& nodes) {
  const Sandbox box;
  Files files;
  syntax::gltf::SetContent set = syntax::gltf::read_set(box.write("a.gltf", set_of(nodes)), files);
  return {std::move(set.triangles), std::move(set.parts)};
}

std::string floor_at(double height, double flip = 1) {
  return fmt::format(R"("mesh": 1, "translation": [0, {}, 0], "scale": [40, {}, 40])", height,
                     flip);
}

/// Where a way meets a triangle's plane, if that is inside all three of its edges.
std::optional<double> share_by_plane(const Triangle& triangle, const Vec3& from, const Vec3& to) {
  const std::array<Vec3, 3> corners{triangle.a, triangle.b, triangle.c};
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double share = glm::dot(corners[0] - from, normal) / glm::dot(to - from, normal);
  const Vec3 point = from + (to - from) * share;
  for (std::size_t edge = 0; edge < 3; ++edge) {
    if (glm::dot(
            glm::cross(corners.at((edge + 1) % 3) - corners.at(edge), point - corners.at(edge)),
            normal) < 0)
      return {};
  }
  return share >= 0 && share <= 1 ? std::optional(share) : std::nullopt;
}

Finding fault_of_set(const std::string& content) {
  const StagedGame game;
  game.write("a.gltf", content);
  Finding finding = only_finding(game.findings_in({shot(0, "[0, 2, 9]", "door")}, "set: a.gltf"));
  CHECK(finding.is_error);
  CHECK(finding.marked == "a.gltf");
  return finding;
}

}  // namespace

TEST_CASE("the hierarchy finds the hit that a test of every triangle does", "[property]") {
  for (unsigned seed = 0; seed < rounds(4); ++seed) {
    Random random(seed);
    const auto point = [&](double reach) {
      return Vec3{random.between(-reach, reach), random.between(-reach, reach),
                  random.between(-reach, reach)};
    };
    std::vector<Triangle> triangles;
    for (unsigned count = 1 + random.below(300); count > 0; --count) {
      const Vec3 middle = point(10);
      triangles.push_back({middle + point(3), middle + point(3), middle + point(3)});
    }
    const Scenery scenery(triangles, {"all"});
    for (int ray = 0; ray < 100; ++ray) {
      const Vec3 from = point(12);
      const Vec3 to = ray % 4 == 0 ? from + Vec3{0, 15, 0} : point(12);
      double nearest = 2;
      for (const Triangle& each : triangles)
        nearest = std::min(nearest, share_by_plane(each, from, to).value_or(2));
      CAPTURE(seed, ray);
      REQUIRE(scenery.cast(from, to).value_or(Scenery::Hit{2}).share ==
              Approx(nearest).margin(1e-9));
    }
  }
}

TEST_CASE("the ground is the lowest surface, but not the underside of a sunken slab") {
  const Vec3 spot{3, 50, 2};
  CHECK(scenery_of({wall_at(2)}).ground(spot) == std::nullopt);
  CHECK(scenery_of({floor_at(2), floor_at(6)}).ground(spot).value_or(0) == Approx(2));
  CHECK(scenery_of({floor_at(-3, -1), floor_at(-1), floor_at(6)}).ground(spot).value_or(0) ==
        Approx(-1));
  CHECK(scenery_of({floor_at(0, -1), floor_at(1)}).ground(spot).value_or(9) ==
        Approx(0).margin(1e-9));
}

TEST_CASE("a set's transforms place its triangles and its marks, and its ground lifts the cast") {
  const StagedGame game("set: level.gltf");
  // The whole set is turned a quarter round, so that its +X is the world's -Z.
  game.write(
      "level.gltf",
      replaced(set_of({floor_at(2), R"("name": "door", "translation": [4, 2.5, 0])"}),
               R"({"children")", R"({"rotation": [0, 0.70710678, 0, 0.70710678], "children")"));
  game.write("a.yaml",
             "cast: {ann: {at: door}}\ncues: [{at: 0, do: shot, pos: [0, 1, 5], look: ann}]");
  CHECK(rules_of(check()) == Names{});
  const std::string rows = cine_play("a.yaml", {.format = "jsonl", .fps = 1, .frames = true}).out;
  std::string_view from_first_frame =
      std::string_view(rows).substr(rows.rfind('{', rows.find("\"frame\"")));
  const ParsedText frame("a.json", std::string(take_until(from_first_frame, '\n')));
  CHECK(std::stod(frame.text({"camera", "position", "1"})) == Approx(3));
  CHECK(std::stod(frame.text({"actors", "ann", "position", "1"})) == Approx(2.5));
  CHECK(std::stod(frame.text({"actors", "ann", "position", "2"})) == Approx(-4));
}

TEST_CASE("a set that cannot be used is one error, at its name") {
  const std::string whole = set_of({wall_at(3)});
  CHECK(contains(fault_of_set("").message, "damaged"));
  CHECK(contains(fault_of_set(whole.substr(0, 200)).message, "damaged"));
  CHECK(contains(fault_of_set("version https://git-lfs.github.com/spec/v1").help, "git lfs pull"));
  CHECK(contains(fault_of_set(replaced(whole, "\"count\": 4", "\"count\": 9")).message,
                 "outside its buffer"));
  CHECK(contains(fault_of_set(replaced(whole, "\"mesh\": 0", "\"mesh\": 7")).message,
                 "does not have"));
  CHECK(contains(fault_of_set(replaced(whole, "\"POSITION\": 0", "\"POSITION\": 70")).message,
                 "damaged"));
  CHECK(
      contains(fault_of_set(replaced(whole, "\"mesh\": 0", "\"children\": [0]")).message, "twice"));
  CHECK(contains(
      fault_of_set(replaced(whole, "\"scenes\"",
                            R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scenes")"))
          .message,
      "KHR_draco"));
  CHECK(fault_of_set(replaced(whole, "\"count\": 4", "\"count\": 40000000")).rule == "limit");
  CHECK(fault_of_set(repeated("[", 100'000)).rule == "limit");
  CHECK(contains(fault_of_set(whole.substr(0, whole.find("data:")) + "lost.bin\"}]}").message,
                 "lost.bin"));
  CHECK(StagedGame().rules_in({shot(0, "[0, 2, 9]", "door")}, "set: nowhere.glb") ==
        Names{"bad-value"});
  CHECK_FALSE(
      only_finding(StagedGame().findings_in({shot(0, "[0, 2, 9]", "ann")}, "set: the village"))
          .is_error);
}

TEST_CASE("a set and its buffers are in the depfile") {
  const StagedGame game("set: levels/a.gltf");
  const std::string whole = set_of({wall_at(30)});
  game.write("levels/a.gltf", whole.substr(0, whole.find("data:")) + "a%20b.bin\"}]}");
  game.write("levels/a b.bin", std::string(96, '\0'));
  game.sheet({shot(0, "[0, 2, 9]", "ann")});
  run_command({"."}, [](const cli::Context& call) {
    return run_build(call, {.output = "out/a.cine", .depfile = "out/a.d"});
  });
  CHECK(contains(read_text("out/a.d"), "levels/a.gltf"));
  CHECK(contains(read_text("out/a.d"), "levels/a\\ b.bin"));
}

}  // namespace cine::test
