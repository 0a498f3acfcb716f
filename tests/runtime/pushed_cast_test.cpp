#include "cine/director.h"
#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

// The parts of a world that serve bindings: a cast that is given, and a sweep by pointers.

namespace cine::test {
namespace {

const cine_asset* first_asset(const std::string& bytes) {
  const cine_pack* pack = nullptr;
  REQUIRE(cine_pack_open(bytes.data(), bytes.size(), &pack) == CINE_OK);
  return cine_pack_asset(pack, 0);
}

}  // namespace

TEST_CASE("a host may give its cast's places in a list, by id or by entity") {
  const std::string bytes =
      sheet(9, "[{at: 0, do: shot, name: a, pos: [0, 2, 9], look: ada, over: 0}]");
  std::array members{cine_presence{.id = "ada", .stance = standing({4, 0, 5}), .absent = true},
                     cine_presence{.entity = 7, .stance = standing({-1, 0, 3})}};
  cine_cast cast{members.data(), 2};
  const cine_world world{.size = sizeof world, .cast = &cast};
  std::vector<std::byte> memory(cine_player_size(first_asset(bytes)));
  cine_player* player = nullptr;
  cine_player_create(memory.data(), memory.size(), first_asset(bytes), &world, &player);
  const auto place_of = [&](std::uint32_t index) {
    const cine_target target{.kind = CINE_TARGET_MEMBER, .index = index};
    cine_vec3 position{};
    REQUIRE(cine_player_resolve(player, &target, &position));
    return position;
  };

  CHECK(cine_player_start(player, nullptr) == CINE_ERROR_CAST_MISSING);
  members[0].absent = false;
  REQUIRE(cine_player_start(player, nullptr) == CINE_OK);
  CHECK(place_of(0) == Near{4, 0, 5});
  CHECK(place_of(1) == Near{0, 0, 0});
  cine_player_bind(player, "bo", 7);
  CHECK(place_of(1) == Near{-1, 0, 3});
  members[1].stance.position.x = 6;
  CHECK(place_of(1) == Near{6, 0, 3});
  cine_player_bind(player, "ada", 7);
  CHECK(place_of(0) == Near{6, 0, 3});
}

TEST_CASE("a director finds a speaker in the list or else in its rig, and sweeps by pointers") {
  const std::string bytes = baked(
      "id: rig\ndirector: {}\nstand_ins: {Bo: {position: [2, 0, 0]}}\n"
      "cameras: [{name: a, body: {fixed: {position: [0, 2, 9], look_at: [0, 2, 0]}}}]");
  const cine_presence ada{.id = "Ada", .stance = standing({0, 0, 0})};
  const cine_cast cast{&ada, 1};
  cine_world world{.size = sizeof world, .cast = &cast};
  // A wall stands at z = 0.5.
  world.sweep_between = [](void*, const cine_vec3* from, const cine_vec3* to, double, cine_time) {
    return (from->z > 0.5) != (to->z > 0.5) ? 0.5 : 1.0;
  };
  std::vector<std::byte> memory(cine_director_size(first_asset(bytes), 1));
  cine_director* director = nullptr;
  cine_director_create(memory.data(), memory.size(), first_asset(bytes), 1, &world, &director);
  const cine_who speaker{.id = "Ada"};
  const cine_who listener{.id = "Bo"};
  const cine_who stranger{.id = "Cy"};
  std::array<cine_candidate, CINE_CANDIDATES> all{};
  REQUIRE(cine_director_candidates(director, &listener, &speaker, all.data()) == CINE_OK);
  for (const cine_candidate& each : all) CHECK(each.valid == (each.camera.position.z <= 0.5));
  CHECK(std::ranges::count(all, true, &cine_candidate::valid) % CINE_CANDIDATES != 0);
  CHECK(cine_director_candidates(director, &stranger, &speaker, all.data()) ==
        CINE_ERROR_CAST_MISSING);
}

}  // namespace cine::test
