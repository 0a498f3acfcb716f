#include "tests/director/studio.hpp"

namespace cine::test::filming {

TEST_CASE("the highest request shows, and of equals the newest") {
  const Studio studio(Rig{});
  CHECK(studio.request("east", {.priority = 30}) == 1);
  CHECK(studio.request("west", {.priority = 29}) == 2);
  CHECK(studio.view() == "east");
  const std::uint32_t newest = studio.request("west", {.priority = 30});
  CHECK(studio.view() == "west");
  cine_director_release(studio.get(), newest, CINE_NO_TIME);
  CHECK(studio.view() == "east");
  CHECK(cine_director_release(studio.get(), 77, CINE_NO_TIME) == CINE_OK);
  cine_director_release_view(studio.get(), "east", CINE_NO_TIME);
  CHECK(studio.view() == "west");
}

TEST_CASE("a request below the player's view never shows, not even at priority 0") {
  const Studio studio(Rig{});
  for (const int priority : {-1, 0, 9}) studio.request("east", {.priority = priority});
  CHECK(studio.view() == "home");
  studio.request("east", {.priority = 10});
  CHECK(studio.view() == "east");
  cine_director_release_view(studio.get(), "east", 0);
  CHECK(studio.requests() == Names{"home"});
}

TEST_CASE("a timed shot ends by itself, at its exact time within a frame") {
  const Studio studio(Rig{});
  studio.request("east", {.priority = 100, .duration = 5, .blend = 1});
  studio.advance(4.9);
  CHECK(studio.where() == "10 0 0");
  SECTION("left alone") {
    studio.advance(0.35);
    CHECK(studio.view() == "home");
    CHECK(studio.where() == "7.5 0 0");
  }
  SECTION("released early") {
    cine_director_release_view(studio.get(), "east", CINE_SECOND / 2);
    studio.advance(0.25);
    CHECK(studio.where() == "5 0 0");
  }
}

TEST_CASE("a hidden request ages") {
  const Studio studio(Rig{});
  studio.request("east", {.priority = 20, .duration = 1});
  studio.request("west", {.priority = 30, .duration = 2});
  studio.advance(1);
  CHECK(studio.requests() == Names{"home", "west"});
}

TEST_CASE("a full table refuses a request and loses none") {
  const Studio studio(Rig{.rest = "volumes: [{view: west, position: [0, 0, 0]}]"}, 1);
  studio.request("east");
  cine_request another = request_for("east");
  std::uint32_t id = 9;
  CHECK(cine_director_request(studio.get(), &another, &id) == CINE_ERROR_FULL);
  CHECK(id == 0);
  another.replaces = true;
  CHECK(cine_director_request(studio.get(), &another, &id) == CINE_OK);
  CHECK(studio.requests() == Names{"home", "west", "east"});
}

TEST_CASE("a disabled view drops its requests, and like a misspelt one takes no more") {
  const Studio studio(Rig{});
  studio.request("east");
  cine_director_enable_view(studio.get(), "east", false);
  for (const char* view : {"east", "eats"}) {
    const cine_request asked = request_for(view);
    CHECK(cine_director_request(studio.get(), &asked, nullptr) == CINE_ERROR_NOT_FOUND);
  }
  cine_director_enable_view(studio.get(), "east", true);
  CHECK(studio.requests() == Names{"home"});
}

TEST_CASE("the player's view is the game's, the rig's, or the first in person") {
  const Studio studio(Rig{{"name: eyes, body: {first_person: {target: ada}}",
                           "name: orbit, body: {third_person: {target: ada}}"}});
  cine_director_set_player_view(studio.get(), "east");
  CHECK(studio.view() == "east");
  cine_director_set_player_view(studio.get(), nullptr);
  for (const char* view : {"home", "eyes", "orbit"}) {
    CHECK(studio.view() == view);
    cine_director_enable_view(studio.get(), view, false);
  }
  CHECK_FALSE(studio.has_output());
}

TEST_CASE("there is no output until a view can show, and the first cuts in") {
  const Studio unasked("cameras: [{name: far, body: {fixed: {position: [4, 5, 6]}}}]");
  CHECK_FALSE(unasked.has_output());
  unasked.request("far", {.blend = 3});
  CHECK(unasked.where() == "4 5 6");
  CHECK(unasked.fov() == 70);

  Studio unlocated(rig_seen_from("first_person: {target: bo}"));
  CHECK_FALSE(unlocated.has_output());
  unlocated.move("bo", {1, 0, 0});
  unlocated.advance(0);
  CHECK(unlocated.where() == "1 1.6 0");
}

TEST_CASE("the debug view tells the winner, the blend and each request") {
  const Studio studio(Rig{});
  const std::uint32_t id = studio.request("east", {.duration = 3});
  cine_director_set_fov_offset(studio.get(), 500);
  studio.advance(0.25);
  const cine_director_stats stats = studio.stats();
  CHECK(stats.time == CINE_SECOND / 4);
  CHECK(std::string(stats.player_view) == "home");
  CHECK(stats.request == id);
  CHECK(stats.blend == 0.25);
  CHECK(stats.fov == 70);
  CHECK(studio.fov() == 170);
  cine_request open = request_for(nullptr);
  REQUIRE(cine_director_request_at(studio.get(), 0, &open, nullptr));
  CHECK((open.priority == 10 && open.source == CINE_SOURCE_PLAYER && open.duration == 0));
  REQUIRE(cine_director_request_at(studio.get(), 1, &open, nullptr));
  CHECK((open.priority == 50 && open.source == CINE_SOURCE_SCRIPT));
  CHECK(open.duration == cine_from_seconds(2.75));
}

TEST_CASE("a dialogue's order replaces its camera's request, and brings its own blend") {
  const Studio studio(Rig{});
  cine_event event{.size = sizeof event, .kind = CINE_EVENT_CAMERA, .asset = studio.rig()};
  const auto follow = [&](cine_camera_op op) {
    event.as.camera = {.op = op, .vcam = "east", .blend = {CINE_CURVE_UNSET, 2 * CINE_SECOND}};
    CHECK(cine_director_follow(studio.get(), &event) == CINE_OK);
  };
  follow(CINE_CAMERA_ACTIVATE);
  follow(CINE_CAMERA_BLEND_TO);
  CHECK(studio.requests() == Names{"home", "east"});
  studio.advance(1);
  CHECK(studio.x() == Approx(5));
  follow(CINE_CAMERA_RELEASE);
  studio.advance(1);
  CHECK(studio.x() == Approx(2.5));
}

TEST_CASE("a live camera has a request from the start, in the host's room") {
  const Studio studio(Rig{{"name: title, live: true, body: {fixed: {position: [0, 9, 0]}}"}}, 1);
  CHECK(studio.where() == "0 9 0");
  cine_director_release_view(studio.get(), "title", 0);
  CHECK(studio.view() == "home");

  Bytes memory(cine_director_size(studio.rig(), 0));
  cine_director* cramped = nullptr;
  CHECK(cine_director_create(memory.data(), memory.size(), studio.rig(), 0, nullptr, &cramped) ==
        CINE_ERROR_FULL);
}

TEST_CASE("a parent carries a fixed camera and a volume") {
  Studio studio(Rig{
      .cameras = {"name: deck, body: {fixed: {parent: boat, position: [0, 2, 5], yaw: 0}}"},
      .rest =
          "volumes: [{view: deck, parent: boat, position: [0, 0, 5], blend_in: 0, blend_out: 0}]"});
  studio.move("boat", {0, 0, 0});
  studio.advance(1);
  CHECK(studio.view() == "home");
  // A yaw of 90 faces -X, which brings the volume over the player's view.
  studio.move("boat", {6, 0, 0}, 90);
  studio.advance(1);
  CHECK(studio.where() == "1 2 0");
  CHECK(studio.facing() == "-1 0 0");
  studio.cast.erase("boat");
  studio.advance(1);
  CHECK(studio.view() == "home");
}

}  // namespace cine::test::filming
