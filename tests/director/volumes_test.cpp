#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

/// A rig whose volumes test the point at ada's feet.
RigSource rig_with_volumes(const Names& volumes) {
  return rig_seen_from("first_person: {target: ada, height: 0}", "",
                       "volumes:\n" + flow_items(volumes));
}

std::string view_from(DirectorFixture& fixture, const Vec3& feet) {
  fixture.move("ada", feet);
  fixture.advance(0);
  return fixture.view();
}

}  // namespace

TEST_CASE("a courtyard's camera blends in on entering and out on leaving") {
  DirectorFixture fixture(
      rig_with_volumes({"view: east, position: [0, 0, 8], blend_in: 2, blend_out: 4"}));
  CHECK(view_from(fixture, {0, 0, 5.999}) == "own");
  CHECK(view_from(fixture, {0, 0, 6}) == "east");
  fixture.advance(0.5);
  CHECK(fixture.x() == Approx(1.5625));
  fixture.advance(2);
  CHECK(view_from(fixture, {0, 0, 0}) == "own");
  fixture.advance(1);
  CHECK(fixture.x() == Approx(7.5));
}

TEST_CASE("a volume follows its rotation and scale") {
  const std::string turn =
      GENERATE(as<std::string>{}, "yaw: 45", "rotation: [0, -0.3827, 0, 0.9239]");
  DirectorFixture box(rig_with_volumes(
      {"view: east, position: [20, 0, 0], half_extents: [1, 1, 1], scale: [1, 1, 5], " + turn}));
  CHECK(view_from(box, {17, 0, 3}) == "east");
  CHECK(view_from(box, {23, 0, 3}) == "own");
  CHECK(view_from(box, {16, 0, 4}) == "own");
}

TEST_CASE("a scaled sphere is an ellipsoid") {
  DirectorFixture fixture(rig_with_volumes(
      {"view: east, shape: sphere, radius: 1, position: [20, 0, 0], scale: [3, 1, 1]"}));
  CHECK(view_from(fixture, {23, 0, 0}) == "east");
  CHECK(view_from(fixture, {22.5, 0, 0.8}) == "own");
}

TEST_CASE("a volume tests the point above the subject's feet") {
  DirectorFixture fixture(rig_seen_from("third_person: {target: ada}", "",
                                        "volumes: [{view: east, position: [0, 0, 0], "
                                        "half_extents: [9, 1, 9]}]"));
  CHECK(fixture.view() == "own");
  CHECK(view_from(fixture, {0, -1, 0}) == "east");
}

TEST_CASE("of overlapping volumes the last entered wins") {
  DirectorFixture fixture(
      rig_with_volumes({"view: east, position: [6, 0, 0]", "view: west, position: [8, 0, 0]"}));
  CHECK(view_from(fixture, {9, 0, 0}) == "west");
  CHECK(view_from(fixture, {7, 0, 0}) == "east");
  CHECK(view_from(fixture, {5, 0, 0}) == "east");
  CHECK(view_from(fixture, {7, 0, 0}) == "west");
}

TEST_CASE("disabling a name closes every occupied volume that goes by it") {
  const DirectorFixture fixture(
      rig_with_volumes({"view: east, position: [1, 0, 0]", "view: east, position: [-1, 0, 0]"}));
  CHECK(cine_director_enable_volume(fixture.get(), "east", false) == CINE_OK);
  CHECK(fixture.requests() == Names{"own"});
  cine_director_enable_volume(fixture.get(), "east", true);
  CHECK(fixture.view() == "east");
  cine_director_enable_view(fixture.get(), "east", false);
  CHECK(fixture.requests() == Names{"own"});
}

TEST_CASE("a carried player's view is where volumes look, whatever is showing") {
  DirectorFixture fixture(
      rig_seen_from("fixed: {parent: ada, position: [0, 1, 0]}", "",
                    "volumes: [{view: east, position: [0, 0, 50], blend_in: 0}]"));
  fixture.move("ada", {0, 0, 50});
  fixture.advance(1);
  const std::uint32_t request = fixture.stats().request;
  fixture.advance(2, 20);
  CHECK(fixture.view() == "east");
  CHECK(fixture.stats().request == request);
}

TEST_CASE("a new origin cuts, also out of a volume, and the same one changes nothing") {
  DirectorFixture fixture(rig_seen_from("first_person: {target: ada}", "",
                                        "volumes: [{view: west, position: [0, 1, 0]}]"));
  REQUIRE(fixture.view() == "west");
  const cine_transform origin{{1000, 0, 0}, {0, 0, 0, 1}};
  REQUIRE(cine_director_set_origin(fixture.get(), &origin) == CINE_OK);
  CHECK(fixture.x() == Approx(0).margin(1e-9));
  CHECK_FALSE(cine_director_is_blending(fixture.get()));
  fixture.request("east");
  fixture.advance(0.5);
  cine_director_set_origin(fixture.get(), &origin);
  CHECK(fixture.x() == Approx(505));
}

TEST_CASE("with no player's view, volumes test where the director itself is") {
  const auto rig = [](int volume_x, bool is_live) {
    return fmt::format(
        "cameras: [{{name: roof, live: {}, priority: 15, body: {{fixed: {{position: [40, 0, "
        "0]}}}}}},\n"
        "  {{name: yard, body: {{fixed: {{position: [{}, 1, 0]}}}}}}]\n"
        "volumes: [{{view: yard, position: [{}, 0, 0]}}]",
        is_live, volume_x, volume_x);
  };
  const auto view_of = [](const std::string& source) {
    const DirectorFixture fixture(source);
    fixture.advance(2, 20);
    return fixture.view();
  };
  CHECK(view_of(rig(0, false)) == "yard");
  CHECK(view_of(rig(40, false)).empty());
  CHECK(view_of(rig(0, true)) == "roof");
  CHECK(view_of(rig(40, true)) == "yard");
}

}  // namespace cine::test::directing
