#include <algorithm>
#include <set>

#include "tests/runtime/story/generated_story.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace cine::test {
namespace {

/// A game that writes down each event as it comes, since a text with values in it does not last.
class RecordedStory : public StoryFixture {
 public:
  RecordedStory(const std::string& bytes, const AutoHost& host) : StoryFixture(bytes) {
    attach_story_host(host, *this);
    respond = [this, answer = respond](const cine_event& event) {
      if (event.kind != CINE_EVENT_STEP) {
        all_events.push_back(fmt::format("{} token {}", in_full(event), event.token));
        if (!is_cosmetic(event))
          lasting_events.push_back(all_events.back() + describe_story(get()));
      }
      answer(event);
    };
  }

  Log all_events;
  Log lasting_events;  ///< Those that a skip must raise too.
};

const char* entry_for(unsigned seed) {
  return seed % 4 == 3 ? "late" : "start";
}

/// Gives a new player the state of `steady`, and expects a host to see no difference.
void require_same_after_move(StoryFixture& steady, StoryFixture& moved) {
  REQUIRE(moved.load(steady).exact);
  REQUIRE(describe_output(moved.get()) == describe_output(steady.get()));
  REQUIRE(describe_story(moved.get()) == describe_story(steady.get()));
}

void require_same_state(StoryFixture& steady, StoryFixture& moved) {
  REQUIRE(moved->save() == steady->save());
  REQUIRE(moved.store.save() == steady.store.save());
}

}  // namespace

TEST_CASE("a story's events are the same for any slicing of time", "[property]") {
  for (unsigned seed = 0; seed < rounds(12); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_story(seed);
    const auto outcome_with = [&](const std::function<cine_time()>& frame) {
      RecordedStory story(bytes, {.seed = seed, .presses_early = true});
      story->start(entry_for(seed));
      play_out(story, frame);
      return std::tuple(story.all_events, story.lasting_events, story.store.save());
    };
    Random random(seed);
    const auto in_one_frame = outcome_with([] { return secs(500); });
    REQUIRE(outcome_with([] { return CINE_SECOND / 60; }) == in_one_frame);
    REQUIRE(outcome_with([&] { return cine_time{random.below(2)} * random.below(CINE_SECOND); }) ==
            in_one_frame);
  }
}

TEST_CASE("a story that is skipped from any moment ends in the watched state", "[property]") {
  for (unsigned seed = 0; seed < rounds(12); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_story(seed);
    RecordedStory watched(bytes, {.seed = seed});
    watched->start(entry_for(seed));
    const std::string picture = final_output(watched, false);

    RecordedStory skipped(bytes, {.seed = seed});
    skipped->configure([](cine_settings& settings) { settings.skip_step = CINE_SECOND / 3; });
    skipped->start(entry_for(seed));
    skipped->advance(Random(seed).below(8) * watched->time() / 8);
    skipped.take();
    if (skipped->state() == CINE_STATE_DONE) continue;
    REQUIRE(final_output(skipped, true) == picture);
    REQUIRE(skipped.lasting_events == watched.lasting_events);
    REQUIRE(skipped.store.save() == watched.store.save());
    REQUIRE(std::ranges::none_of(skipped.events, is_skipped_cosmetic));
  }
}

TEST_CASE("a story that moves to a new player at every step goes on identically", "[property]") {
  std::set<cine_event_kind> kinds_in_callees;
  for (unsigned seed = 0; seed < rounds(6); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_story(seed);
    StoryFixture steady(bytes);
    StoryFixture moved(bytes);
    attach_story_host({.seed = seed, .presses_early = true}, steady);
    attach_story_host({.seed = seed, .presses_early = true}, moved);
    steady->start(entry_for(seed));
    Random random(seed);
    while (steady->state() != CINE_STATE_DONE) {
      if (random.one_in(100)) steady->skip();
      if (random.one_in(10)) cine_player_stop_skipping(steady.get());
      require_same_after_move(steady, moved);
      const std::optional<cine_event> event = steady->next();
      const std::optional<cine_event> same = moved->next();
      REQUIRE((same ? in_full(*same) : "") == (event ? in_full(*event) : ""));
      require_same_state(steady, moved);
      if (!event) {
        steady->advance(random.below(2 * CINE_SECOND));
        continue;
      }
      if (event->asset != steady.asset()) kinds_in_callees.insert(event->kind);
      // It also moves between an event and the host's answer.
      require_same_after_move(steady, moved);
      steady.respond(*event);
      moved.respond(*event);
      require_same_state(steady, moved);
    }
  }
  for (const cine_event_kind kind :
       {CINE_EVENT_FUNCTION, CINE_EVENT_CHOICE, CINE_EVENT_SET, CINE_EVENT_CALL, CINE_EVENT_WALK})
    CHECK(kinds_in_callees.contains(kind));
}

TEST_CASE("no play of a story is outside the bounds of its entry", "[property]") {
  unsigned bounded = 0;
  for (unsigned seed = 0; seed < rounds(12); ++seed) {
    StoryFixture story(random_story(seed));
    const cine_asset_info whole = describe(story.asset());
    if (whole.longest != CINE_NEVER) ++bounded;
    // The store goes on from one play to the next, as it does in a game.
    for (unsigned play = 0; play < 6; ++play) {
      CAPTURE(seed, play);
      auto entry = sized<cine_entry_info>();
      REQUIRE(cine_asset_describe_entry(story.asset(), play % 2, &entry) == CINE_OK);
      const Snapshot state = story.store.save();
      attach_story_host({.seed = play, .tasks = static_cast<TaskPolicy>(play % 3)}, story);
      story.store.restore(state);
      story->reset();
      story->start(entry.name);
      play_out(story);
      const cine_event end = story.last(CINE_EVENT_END);
      REQUIRE(end.as.end.reason == CINE_END_FINISHED);
      REQUIRE(end.time >= std::max(entry.shortest, whole.shortest));
      REQUIRE(end.time <= std::min(entry.longest, whole.longest));
    }
  }
  CHECK(bounded > rounds(4));
}

}  // namespace cine::test
