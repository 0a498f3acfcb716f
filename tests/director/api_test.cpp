#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {

TEST_CASE("a director needs a rig and enough memory, but no world") {
  const BakedPack track = open_text("a.ron", straight_track());
  const BakedPack pack = open_text(
      "a.yaml",
      rig_seen_from("first_person: {target: ada}", "", "stand_ins: {ada: {position: [1, 0, 2]}}")
          .text());
  const cine_asset* rig = pack.assets().front();
  CHECK(cine_director_size(track.assets().front(), 1) == 0);
  CHECK(cine_director_size(rig, 65536) == 0);
  Bytes memory(cine_director_size(rig, 0));
  cine_director* director = nullptr;
  CHECK(cine_director_create(memory.data(), memory.size() - 1, rig, 0, nullptr, &director) ==
        CINE_ERROR_MEMORY);
  REQUIRE(cine_director_create(memory.data(), memory.size(), rig, 0, nullptr, &director) ==
          CINE_OK);
  cine_output output{.size = sizeof output};
  REQUIRE(cine_director_output(director, &output));
  CHECK(format_point(from_public(output.camera.position)) == "1 1.6 2");
}

TEST_CASE("a director's calls refuse what is missing or out of range, and change nothing") {
  const DirectorFixture fixture(RigSource{.modifiers = "{shake: {name: wind}}"});
  cine_director* director = fixture.get();
  const Bytes before = fixture.save();
  const cine_request unsized{};
  const cine_request bent = request_for("east", {.curve = 99});
  const cine_impulse unknown{.size = sizeof unknown, .kind = 3};
  const cine_camera unturned{};
  const std::vector<cine_status> answers{
      cine_director_advance(nullptr, 1),
      cine_director_advance(director, -1),
      cine_director_request(director, nullptr, nullptr),
      cine_director_request(director, &unsized, nullptr),
      cine_director_request(director, &bent, nullptr),
      cine_director_release(nullptr, 1, 0),
      cine_director_release_view(director, nullptr, 0),
      cine_director_enable_view(director, nullptr, true),
      cine_director_enable_volume(director, nullptr, true),
      cine_director_play_track(director, "east", nullptr, nullptr),
      cine_director_follow(director, nullptr),
      cine_director_sequence(director, &unturned),
      cine_director_look(director, NAN, 0),
      cine_director_impulse(director, nullptr),
      cine_director_impulse(director, &unknown),
      cine_director_add_trauma(director, HUGE_VAL),
      cine_director_set_lean(director, NAN),
      cine_director_set_fov_offset(director, NAN),
      cine_director_weigh_modifier(director, "wind", NAN),
      cine_director_cover(director, nullptr, nullptr, CINE_COVER_SIDE),
      cine_director_describe(director, nullptr),
      cine_director_restore(director, nullptr, 0, nullptr, 0, nullptr),
      cine_director_set_origin(director, nullptr)};
  CHECK(answers == std::vector<cine_status>(answers.size(), CINE_ERROR_ARGUMENT));
  CHECK_FALSE(cine_director_output(director, nullptr));
  CHECK_FALSE(cine_director_next(director, nullptr));
  CHECK(cine_director_bind(director, "nobody", 1) == CINE_ERROR_NOT_FOUND);
  CHECK(cine_director_set_player_view(director, "north") == CINE_ERROR_NOT_FOUND);
  CHECK(cine_director_enable_volume(director, "cave", true) == CINE_ERROR_NOT_FOUND);
  CHECK(fixture.save() == before);
}

}  // namespace cine::test::directing
