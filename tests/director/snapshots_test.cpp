#include "tests/director/studio.hpp"
#include "tests/runtime/rehearsal.hpp"

namespace cine::test::filming {
namespace {

Rig eventful_rig() {
  return rig_seen_from("third_person: {target: ada, follow_damp: 0.3}",
                       "{shake: {}}, {recoil: {}}, {damping: {}}",
                       "volumes: [{view: west, position: [9, 0, 0]}]");
}

/// Leaves it in a blend, in a ride and shaking.
void stir(const Studio& studio, const cine_asset* track) {
  cine_director_add_recoil(studio.get(), 4, 1);
  cine_director_add_trauma(studio.get(), 1);
  studio.request("east", {.duration = 3});
  cine_director_play_track(studio.get(), "east", track, nullptr);
  studio.advance(0.3, 3);
}

}  // namespace

TEST_CASE("a restored director goes on exactly as the saved one does") {
  const cli::Baked track = open_text("a.ron", straight_track());
  const Studio saved(eventful_rig());
  const Studio restored(eventful_rig(), 1);
  stir(saved, track.assets().front());
  CHECK(restored.restore(saved.save()) == CINE_ERROR_NOT_FOUND);
  REQUIRE(restored.restore(saved.save(), track.assets().front()) == CINE_OK);
  for (int frame = 0; frame < 20; ++frame) {
    saved.advance(0.25);
    restored.advance(0.25);
    CHECK((saved.position() == restored.position() && saved.rotation() == restored.rotation()));
    CHECK(saved.events() == restored.events());
  }
  CHECK(saved.save() == restored.save());
}

TEST_CASE("a director's snapshot is refused by another rig, or without room") {
  const Studio studio(Rig{});
  studio.request("east");
  studio.request("west");
  CHECK(Studio(eventful_rig()).restore(studio.save()) == CINE_ERROR_OTHER_ASSET);
  CHECK(Studio(Rig{}, 1).restore(studio.save()) == CINE_ERROR_FULL);
}

TEST_CASE("a damaged snapshot leaves the director unchanged") {
  const Studio studio(Rig{});
  const Bytes early = studio.save();
  studio.request("east");
  const Bytes before = studio.save();
  for (std::size_t at = 1; at < early.size(); at += 7) {
    Bytes altered = early;
    ++altered[at];
    CHECK(studio.restore(altered) != CINE_OK);
    altered = early;
    altered.resize(at);
    CHECK(studio.restore(altered) != CINE_OK);
  }
  CHECK(studio.save() == before);
}

TEST_CASE("an altered snapshot with a right checksum is refused, or gives a finite picture") {
  const cli::Baked track = open_text("a.ron", straight_track());
  const Studio studio(eventful_rig());
  stir(studio, track.assets().front());
  const Bytes whole = studio.save();
  std::vector<std::size_t> harmful;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const int value : {0x01, 0x7F, 0xFF}) {
      Bytes altered = whole;
      altered[at] = static_cast<std::uint8_t>(value);
      reseal_snapshot(altered);
      if (studio.restore(altered, track.assets().front()) != CINE_OK) continue;
      for (const double seconds : {0.0, 0.1, 5.0}) {
        studio.advance(seconds);
        if (studio.has_output() && !is_finite(studio.output())) harmful.push_back(at);
      }
    }
  }
  CHECK(harmful == std::vector<std::size_t>{});
}

}  // namespace cine::test::filming
