#include "runtime/format/snapshot_io.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

namespace cine::test {
namespace {

constexpr std::string_view kProcession = R"(
    - {at: 0, do: shot, name: a, pos: [0, 2, 9], look: ada, over: 0}
    - {at: 0, do: shot, name: b, pos: drifter, look: ada, over: 4}
    - {at: 0, do: say, who: bo, text: This way., for: 3}
    - {at: 0, do: walk, who: ada, to: well, gear: null, limit: 5}
    - {at: 1, do: sound, cue: one}
    - {at: 1, do: sound, cue: two}
    - {at: 1, do: wait, who: ada})";

/// The edit is a node that comes before the others in the file, and may use a flag of its own.
std::string ledger(std::string_view edit, std::string_view middle = "count") {
  return dialogue(fmt::format(R"({0}
  - Do: {{id: first, actions: [{{Add: {{key: score, by: 10}}}}], next: menu}}
  - Choice: {{id: menu, options: [{{text: Count, next: {1}, once: true}}, {{text: Stop, next: over}}]}}
  - Line: {{id: {1}, text: One more, events: [{{at_char: 1, action: {{Add: {{key: score, by: 1}}}}}}], next: menu}}
  - End: {{id: over}})",
                              edit, middle));
}

constexpr std::string_view kInsertedNode =
    "\n  - Do: {id: aside, actions: [{Flag: {key: early, value: true}}], next: first}";

Snapshot saved_while_counting() {
  PlayerFixture fixture(ledger(""));
  fixture.start();
  fixture->choose(0);
  fixture.run(0.5);
  return fixture->save();
}

}  // namespace

TEST_CASE("a seat that joins late draws the same picture and takes up the tasks") {
  PlayerFixture first(sheet(2, kProcession));
  cine_player_place_mark(first.get(), "drifter", {8, 2, 1});
  first->configure([](cine_settings& settings) { settings.text_speed = 3; });
  first.start(2);

  PlayerFixture late(sheet(2, kProcession));
  late->bind("ada", 5);
  auto restored = sized<cine_restored>();
  REQUIRE(late->restore(first->save(), &restored) == CINE_OK);
  CHECK(restored.exact);
  CHECK(late->frame().camera.position == Near{4, 2, 5});
  CHECK(describe_output(late.get()) == describe_output(first.get()));
  late->configure([](cine_settings& settings) { CHECK(settings.text_speed == 1); });

  auto task = sized<cine_event>();
  REQUIRE(cine_player_task(late.get(), 0, &task));
  CHECK(task.limit == secs(3));
  CHECK(task.who.entity == 5);
  CHECK(late->finish(task.token) == CINE_OK);
  CHECK(late.run(9) == Log{"2 done", "3 end"});
}

TEST_CASE("a snapshot between two events of one instant loses and doubles neither") {
  PlayerFixture first(sheet(2, kProcession));
  first.start();
  first->advance(secs(9));
  first.take_one();
  PlayerFixture second(sheet(2, kProcession));
  REQUIRE(second->restore(first->save()) == CINE_OK);
  CHECK(second.take() == Log{"1 sound two", "1 wait", "5 timed out", "6 end"});
}

TEST_CASE("against edited content a play resumes at its node, and counts nothing twice") {
  const Snapshot snapshot = saved_while_counting();
  PlayerFixture edited(ledger(kInsertedNode));
  auto restored = sized<cine_restored>();
  REQUIRE(edited->restore(snapshot, &restored) == CINE_OK);
  CHECK_FALSE(restored.exact);
  CHECK(std::string(restored.node) == "count");
  CHECK(edited.run(1) == Log{"0.5 line One more", "0.6 score=11", "1.3 complete"});

  PlayerFixture edited_back(ledger(""));
  REQUIRE(edited_back->restore(edited->save()) == CINE_OK);
  CHECK(edited_back.run(1) == Log{"1.5 line One more", "1.6 score=11", "2.3 complete"});
  edited_back->press();
  edited_back.take();
  CHECK_FALSE(edited_back->options().at(0).offered);
}

TEST_CASE("a conversation saved while it is staged resumes there after an edit") {
  const auto staged = [](std::string_view text) {
    return dialogue(
        fmt::format("[Line: {{id: first, text: {}, next: over}}, End: {{id: over}}]", text),
        "staging: {who: [Ada, Bo], limit: 2}");
  };
  PlayerFixture original(staged("Old"));
  original.start(1);
  PlayerFixture edited(staged("New"));
  REQUIRE(edited->restore(original->save()) == CINE_OK);
  CHECK(edited.run(2) == Log{"1 staging Bo", "3 timed out", "3 line New"});
}

TEST_CASE("a restore names the node that is gone, and changes nothing") {
  const Snapshot snapshot = saved_while_counting();
  PlayerFixture edited(ledger("", "tally"));
  edited.start();
  const Snapshot before = edited->save();
  auto restored = sized<cine_restored>();
  CHECK(edited->restore(snapshot, &restored) == CINE_ERROR_NODE_GONE);
  CHECK(std::string(restored.node) == "count");
  CHECK(edited->save() == before);
}

TEST_CASE("an edit neither starts a play nor brings a finished one back") {
  PlayerFixture original(sheet(1, "[]"));
  PlayerFixture edited(sheet(2, "[{at: 0, do: sound, cue: new}]"));
  REQUIRE(edited->restore(original->save()) == CINE_OK);
  CHECK(edited.run(9).empty());
  CHECK(edited->state() == CINE_STATE_IDLE);

  original.start(0.5);
  REQUIRE(edited->restore(original->save()) == CINE_OK);
  CHECK(edited.run(9) == Log{"0 sound new", "2 end"});

  original.run(9);
  REQUIRE(edited->restore(original->save()) == CINE_OK);
  CHECK(edited.run(9).empty());
  CHECK(edited->state() == CINE_STATE_DONE);
}

TEST_CASE("a snapshot that is damaged, foreign or newer is refused as such") {
  Snapshot snapshot = saved_while_counting();
  PlayerFixture fixture(ledger(""));
  SECTION("damaged") {
    snapshot.back() ^= 1U;
    CHECK(fixture->restore(snapshot) == CINE_ERROR_DAMAGED);
  }
  SECTION("not a snapshot") {
    CHECK(fixture->restore(Snapshot(99, 'x')) == CINE_ERROR_FORMAT);
  }
  SECTION("cut short inside its header") {
    snapshot.resize(10);
    CHECK(fixture->restore(snapshot) == CINE_ERROR_DAMAGED);
  }
  SECTION("newer") {
    ++snapshot[offsetof(wire::SnapshotHeader, version)];
    reseal_snapshot(snapshot);
    CHECK(fixture->restore(snapshot) == CINE_ERROR_VERSION);
  }
  SECTION("of another asset") {
    PlayerFixture other(sheet(1, "[]", "id: other"));
    CHECK(other->restore(snapshot) == CINE_ERROR_OTHER_ASSET);
  }
}

TEST_CASE("no altered snapshot shows half a character") {
  PlayerFixture fixture(dialogue(R"(
  - Line: {id: first, text: 灯台守, next: over}
  - End: {id: over})"));
  fixture.start(0.1);
  const Snapshot whole = fixture->save();
  for (std::size_t at = wire::kStoredSize<wire::SnapshotHeader>; at < whole.size(); ++at) {
    Snapshot altered = whole;
    ++altered[at];
    reseal_snapshot(altered);
    CAPTURE(at);
    if (fixture->restore(altered) == CINE_OK) REQUIRE(fixture->frame().line.shown_bytes % 3 == 0);
  }
}

TEST_CASE("no altered snapshot dollies from an impossible lens") {
  PlayerFixture fixture(sheet(2, kProcession));
  fixture.start();
  const Snapshot whole = fixture->save();
  for (std::size_t at = wire::kStoredSize<wire::SnapshotHeader>; at < whole.size(); ++at) {
    Snapshot altered = whole;
    altered[at] ^= 0x80U;
    reseal_snapshot(altered);
    if (fixture->restore(altered) != CINE_OK) continue;
    const cine_frame frame = fixture->frame();
    CAPTURE(at);
    if (frame.has_camera) REQUIRE(frame.camera.fov > 0);
  }
}

TEST_CASE("saving asks for its size, and writes nothing past a small buffer") {
  PlayerFixture fixture(sheet(2, kProcession));
  fixture.start(1);
  std::size_t needed = 0;
  CHECK(cine_player_save(fixture.get(), nullptr, 0, &needed) == CINE_ERROR_MEMORY);
  CHECK(needed < 1024);
  Snapshot buffer(needed, 0xEE);
  CHECK(cine_player_save(fixture.get(), buffer.data(), needed - 1, &needed) == CINE_ERROR_MEMORY);
  CHECK(buffer.back() == 0xEE);
  CHECK(cine_player_save(fixture.get(), buffer.data(), needed, &needed) == CINE_OK);
  CHECK(buffer == fixture->save());
}

TEST_CASE("lasting effects and a pick that was just made survive an edit") {
  const auto inn = [](std::string_view before, std::string_view options) {
    return dialogue(fmt::format(R"({}
  - Do: {{id: first, next: menu, actions: [{{Music: {{name: reel}}}}, {{Fade: {{to: 0.25, over: 0}}}},
          {{Bars: {{on: true, over: 0}}}}, {{Shake: {{amp: 1, over: 9}}}}]}}
  - Choice: {{id: menu, options: [{}, {{text: Go, next: over}}]}}
  - Line: {{id: ale, text: Cheers, next: menu}}
  - End: {{id: over}})",
                                before, options));
  };
  PlayerFixture original(inn("", "{text: Drink, next: ale, once: true}"));
  original.start(1);
  const Snapshot at_choice = original->save();
  const cine_vec3 shake = original->frame().shake;
  original->choose(0);
  const Snapshot chosen = original->save();

  PlayerFixture edited(inn("\n  - Do: {id: aside, actions: [{Music: {name: dirge}}], next: first}",
                           "{text: Sing, next: ale}, {text: Drink, next: ale, once: true}"));
  REQUIRE(edited->restore(at_choice) == CINE_OK);
  const cine_frame frame = edited->frame();
  CHECK((frame.music != nullptr && std::string(frame.music) == "reel"));
  CHECK((frame.fade == 0.25 && frame.bars == 1));
  CHECK(frame.shake == Near{shake.x, shake.y, shake.z});

  const auto pick_in = [&](PlayerFixture& fixture, const Snapshot& snapshot) {
    REQUIRE(fixture->restore(snapshot) == CINE_OK);
    fixture.take();
    const bool asks_again = fixture->state() == CINE_STATE_AWAITING_CHOICE;
    return std::string(asks_again ? "none" : fixture.last(CINE_EVENT_CHOSEN).as.chosen.text);
  };
  CHECK(pick_in(edited, chosen) == "Drink");
  CHECK(pick_in(edited, in_version(1, chosen)) == "none");
  PlayerFixture reworded(inn("", "{text: Sip, next: ale}"));
  CHECK(pick_in(reworded, chosen) == "Sip");
  PlayerFixture replaced(inn("", "{text: Pay, next: over}"));
  CHECK(pick_in(replaced, chosen) == "none");
  PlayerFixture closed(inn("", "{text: Drink, next: ale, if: open}"));
  CHECK(pick_in(closed, chosen) == "none");
}

}  // namespace cine::test
