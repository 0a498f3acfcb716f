#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {

TEST_CASE("the highest request shows, and of equals the newest") {
  const DirectorFixture fixture(RigSource{});
  CHECK(fixture.request("east", {.priority = 30}) == 1);
  CHECK(fixture.request("west", {.priority = 29}) == 2);
  CHECK(fixture.view() == "east");
  const std::uint32_t newest = fixture.request("west", {.priority = 30});
  CHECK(fixture.view() == "west");
  cine_director_release(fixture.get(), newest, CINE_NO_TIME);
  CHECK(fixture.view() == "east");
  CHECK(cine_director_release(fixture.get(), 77, CINE_NO_TIME) == CINE_OK);
  cine_director_release_view(fixture.get(), "east", CINE_NO_TIME);
  CHECK(fixture.view() == "west");
}

TEST_CASE("a request below the player's view never shows, not even at priority 0") {
  const DirectorFixture fixture(RigSource{});
  for (const int priority : {-1, 0, 9}) fixture.request("east", {.priority = priority});
  CHECK(fixture.view() == "home");
  fixture.request("east", {.priority = 10});
  CHECK(fixture.view() == "east");
  cine_director_release_view(fixture.get(), "east", 0);
  CHECK(fixture.requests() == Names{"home"});
}

TEST_CASE("a timed shot ends by itself, at its exact time within a frame") {
  const DirectorFixture fixture(RigSource{});
  fixture.request("east", {.priority = 100, .duration = 5, .blend = 1});
  fixture.advance(4.9);
  CHECK(fixture.where() == "10 0 0");
  SECTION("left alone") {
    fixture.advance(0.35);
    CHECK(fixture.view() == "home");
    CHECK(fixture.where() == "7.5 0 0");
  }
  SECTION("released early") {
    cine_director_release_view(fixture.get(), "east", CINE_SECOND / 2);
    fixture.advance(0.25);
    CHECK(fixture.where() == "5 0 0");
  }
}

TEST_CASE("a hidden request ages") {
  const DirectorFixture fixture(RigSource{});
  fixture.request("east", {.priority = 20, .duration = 1});
  fixture.request("west", {.priority = 30, .duration = 2});
  fixture.advance(1);
  CHECK(fixture.requests() == Names{"home", "west"});
}

TEST_CASE("a full table refuses a request and loses none") {
  const DirectorFixture fixture(RigSource{.rest = "volumes: [{view: west, position: [0, 0, 0]}]"},
                                1);
  fixture.request("east");
  cine_request another = request_for("east");
  std::uint32_t id = 9;
  CHECK(cine_director_request(fixture.get(), &another, &id) == CINE_ERROR_FULL);
  CHECK(id == 0);
  another.replaces = true;
  CHECK(cine_director_request(fixture.get(), &another, &id) == CINE_OK);
  CHECK(fixture.requests() == Names{"home", "west", "east"});
}

TEST_CASE("a disabled view drops its requests, and like a misspelt one takes no more") {
  const DirectorFixture fixture(RigSource{});
  fixture.request("east");
  cine_director_enable_view(fixture.get(), "east", false);
  for (const char* view : {"east", "eats"}) {
    const cine_request asked = request_for(view);
    CHECK(cine_director_request(fixture.get(), &asked, nullptr) == CINE_ERROR_NOT_FOUND);
  }
  cine_director_enable_view(fixture.get(), "east", true);
  CHECK(fixture.requests() == Names{"home"});
}

TEST_CASE("the player's view is the game's, the rig's, or the first in person") {
  const DirectorFixture fixture(RigSource{{"name: eyes, body: {first_person: {target: ada}}",
                                           "name: orbit, body: {third_person: {target: ada}}"}});
  cine_director_set_player_view(fixture.get(), "east");
  CHECK(fixture.view() == "east");
  cine_director_set_player_view(fixture.get(), nullptr);
  for (const char* view : {"home", "eyes", "orbit"}) {
    CHECK(fixture.view() == view);
    cine_director_enable_view(fixture.get(), view, false);
  }
  CHECK_FALSE(fixture.has_output());
}

TEST_CASE("there is no output until a view can show, and the first cuts in") {
  const DirectorFixture unasked("cameras: [{name: far, body: {fixed: {position: [4, 5, 6]}}}]");
  CHECK_FALSE(unasked.has_output());
  unasked.request("far", {.blend = 3});
  CHECK(unasked.where() == "4 5 6");
  CHECK(unasked.fov() == 70);

  DirectorFixture unlocated(rig_seen_from("first_person: {target: bo}"));
  CHECK_FALSE(unlocated.has_output());
  unlocated.move("bo", {1, 0, 0});
  unlocated.advance(0);
  CHECK(unlocated.where() == "1 1.6 0");
}

TEST_CASE("the debug view tells the winner, the blend and each request") {
  const DirectorFixture fixture(RigSource{});
  const std::uint32_t id = fixture.request("east", {.duration = 3});
  cine_director_set_fov_offset(fixture.get(), 500);
  fixture.advance(0.25);
  const cine_director_stats stats = fixture.stats();
  CHECK(stats.time == CINE_SECOND / 4);
  CHECK(std::string(stats.player_view) == "home");
  CHECK(stats.request == id);
  CHECK(stats.blend == 0.25);
  CHECK(stats.fov == 70);
  CHECK(fixture.fov() == 170);
  cine_request open = request_for(nullptr);
  REQUIRE(cine_director_request_at(fixture.get(), 0, &open, nullptr));
  CHECK((open.priority == 10 && open.source == CINE_SOURCE_PLAYER && open.duration == 0));
  REQUIRE(cine_director_request_at(fixture.get(), 1, &open, nullptr));
  CHECK((open.priority == 50 && open.source == CINE_SOURCE_SCRIPT));
  CHECK(open.duration == cine_from_seconds(2.75));
}

TEST_CASE("a dialogue's order replaces its camera's request, and brings its own blend") {
  const DirectorFixture fixture(RigSource{});
  cine_event event{.size = sizeof event, .kind = CINE_EVENT_CAMERA, .asset = fixture.rig()};
  const auto follow = [&](cine_camera_op op) {
    event.as.camera = {.op = op, .vcam = "east", .blend = {CINE_CURVE_UNSET, 2 * CINE_SECOND}};
    CHECK(cine_director_follow(fixture.get(), &event) == CINE_OK);
  };
  follow(CINE_CAMERA_ACTIVATE);
  follow(CINE_CAMERA_BLEND_TO);
  CHECK(fixture.requests() == Names{"home", "east"});
  fixture.advance(1);
  CHECK(fixture.x() == Approx(5));
  follow(CINE_CAMERA_RELEASE);
  fixture.advance(1);
  CHECK(fixture.x() == Approx(2.5));
}

TEST_CASE("a live camera has a request from the start, in the host's room") {
  const DirectorFixture fixture(
      RigSource{{"name: title, live: true, body: {fixed: {position: [0, 9, 0]}}"}}, 1);
  CHECK(fixture.where() == "0 9 0");
  cine_director_release_view(fixture.get(), "title", 0);
  CHECK(fixture.view() == "home");

  Bytes memory(cine_director_size(fixture.rig(), 0));
  cine_director* cramped = nullptr;
  CHECK(cine_director_create(memory.data(), memory.size(), fixture.rig(), 0, nullptr, &cramped) ==
        CINE_ERROR_FULL);
}

TEST_CASE("a parent carries a fixed camera and a volume") {
  DirectorFixture fixture(RigSource{
      .cameras = {"name: deck, body: {fixed: {parent: boat, position: [0, 2, 5], yaw: 0}}"},
      .rest =
          "volumes: [{view: deck, parent: boat, position: [0, 0, 5], blend_in: 0, blend_out: 0}]"});
  fixture.move("boat", {0, 0, 0});
  fixture.advance(1);
  CHECK(fixture.view() == "home");
  // A yaw of 90 faces -X, which brings the volume over the player's view.
  fixture.move("boat", {6, 0, 0}, 90);
  fixture.advance(1);
  CHECK(fixture.where() == "1 2 0");
  CHECK(fixture.facing() == "-1 0 0");
  fixture.cast.erase("boat");
  fixture.advance(1);
  CHECK(fixture.view() == "home");
}

}  // namespace cine::test::directing
