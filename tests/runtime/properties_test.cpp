#include <algorithm>

#include "tests/runtime/generated.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace cine::test {
namespace {

bool is_only_for_show(const cine_event& event) {
  return event.kind == CINE_EVENT_SOUND || event.kind == CINE_EVENT_BLIP ||
         event.kind == CINE_EVENT_PARTICLE || event.kind == CINE_EVENT_VFX;
}

bool is_skipped_noise(const cine_event& event) {
  const bool speaks = event.kind == CINE_EVENT_SAY && event.as.line.audio != nullptr;
  return event.skipped && (speaks || is_only_for_show(event));
}

/// The events that a skip must raise as a watched play does.
Log lasting_events(const Rehearsal& show) {
  Log log;
  for (const cine_event& event : show.events) {
    if (!is_only_for_show(event) && event.kind != CINE_EVENT_STEP) log.push_back(in_full(event));
  }
  return log;
}

/// Plays to the end event, and gives the picture as it is handled.
std::string final_picture(Rehearsal& show, bool skips) {
  while (show->state() != CINE_STATE_DONE) {
    if (skips) show->skip();
    if (!show.take_one()) show->advance(CINE_SECOND);
  }
  return picture_of(show.get());
}

/// Goes through every sequence of decisions, like an odometer.
class EveryWay {
 public:
  unsigned decide(unsigned count) {
    if (depth_ == taken_.size()) taken_.push_back({0, count});
    return taken_[depth_++].way;
  }

  /// Moves to the next sequence; false after the last.
  bool turn() {
    depth_ = 0;
    while (!taken_.empty() && ++taken_.back().way == taken_.back().count) taken_.pop_back();
    return !taken_.empty();
  }

 private:
  struct Fork {
    unsigned way;
    unsigned count;
  };

  std::vector<Fork> taken_;
  std::size_t depth_ = 0;
};

cine_time length_of_play(Rehearsal& show, const Autopilot& pilot) {
  show->reset();
  show.events.clear();
  pilot.board(show);
  show->start();
  play_out(show);
  return show.last(CINE_EVENT_END).time;
}

/// The length of the play for every set of flags, answers and choices; none if there are too many.
std::vector<cine_time> every_length(Rehearsal& show, Tasks tasks) {
  constexpr std::size_t kMostPlays = 40;
  std::vector<cine_time> lengths;
  EveryWay ways;
  const Autopilot pilot{.tasks = tasks,
                        .decide = [&](unsigned count) { return ways.decide(count); }};
  do {
    if (lengths.size() == kMostPlays) return {};
    lengths.push_back(length_of_play(show, pilot));
  } while (ways.turn());
  return lengths;
}

}  // namespace

TEST_CASE("the events are the same for any slicing of time", "[property]") {
  for (unsigned seed = 0; seed < rounds(45); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_piece(seed);
    const auto log_with = [&](const std::function<cine_time()>& frame) {
      Rehearsal show(bytes);
      Autopilot{.seed = seed, .presses_early = true}.board(show);
      show->start();
      play_out(show, frame);
      return full_log(show);
    };
    Dice dice(seed);
    const Log in_one_frame = log_with([] { return secs(500); });
    REQUIRE(log_with([] { return CINE_SECOND / 7; }) == in_one_frame);
    REQUIRE(log_with([] { return CINE_SECOND / 60; }) == in_one_frame);
    REQUIRE(log_with([&] { return cine_time{dice.below(2)} * dice.below(CINE_SECOND); }) ==
            in_one_frame);
  }
}

TEST_CASE("a skip from any moment ends in the watched state, silently", "[property]") {
  for (unsigned seed = 0; seed < rounds(45); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_piece(seed);
    Rehearsal watched(bytes);
    Autopilot{.seed = seed}.board(watched);
    watched->start();
    const std::string picture = final_picture(watched, false);

    Rehearsal skipped(bytes);
    Autopilot{.seed = seed}.board(skipped);
    skipped->configure([](cine_settings& settings) { settings.skip_step = CINE_SECOND / 9; });
    skipped->start();
    skipped->advance(Dice(seed).below(8) * watched->time() / 8);
    skipped.take();
    if (skipped->state() == CINE_STATE_DONE) continue;
    REQUIRE(final_picture(skipped, true) == picture);
    REQUIRE(lasting_events(skipped) == lasting_events(watched));
    REQUIRE(std::ranges::none_of(skipped.events, is_skipped_noise));
  }
}

TEST_CASE("a seek gives the state that playing would, and plays on alike", "[property]") {
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const std::string bytes = seed % 2 == 0 ? random_sheet(dice) : random_scene(dice);
    const cine_time goal = dice.below(12) * (CINE_SECOND / 4) + dice.below(2) * cine_time{12345};
    Rehearsal watched(bytes);
    Autopilot{.seed = seed}.board(watched);
    watched->start();
    watched->advance(goal);
    watched.take();

    Rehearsal sought(bytes);
    Autopilot{.seed = seed}.board(sought);
    sought.start(dice.between(0, 4));
    REQUIRE(sought->seek(goal) == CINE_OK);
    sought.take();
    REQUIRE(picture_of(sought.get()) == picture_of(watched.get()));
    REQUIRE(std::ranges::none_of(sought.events, is_skipped_noise));
    REQUIRE(sought.run(100) == watched.run(100));
  }
}

TEST_CASE("a play that moves to a new player at every step goes on identically", "[property]") {
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_piece(seed);
    const Autopilot pilot{.seed = seed, .presses_early = true};
    Rehearsal steady(bytes);
    Rehearsal moved(bytes);
    pilot.board(steady);
    pilot.board(moved);
    const Snapshot blank = moved->save();
    steady->start();
    Dice dice(seed);
    while (steady->state() != CINE_STATE_DONE) {
      if (dice.one_in(40)) steady->skip();
      // Nothing of the last step may stay behind in the player that takes the snapshot.
      REQUIRE(moved->restore(blank) == CINE_OK);
      REQUIRE(moved->restore(steady->save()) == CINE_OK);
      REQUIRE(picture_of(moved.get()) == picture_of(steady.get()));
      const bool had_event = steady.take_one();
      REQUIRE(moved.take_one() == had_event);
      REQUIRE(moved->save() == steady->save());
      if (!had_event) steady->advance(dice.below(CINE_SECOND));
    }
    REQUIRE(full_log(moved) == full_log(steady));
  }
}

TEST_CASE("no play is outside its bounds", "[property]") {
  for (unsigned seed = 0; seed < rounds(45); ++seed) {
    CAPTURE(seed);
    Rehearsal show(random_piece(seed));
    const cine_asset_info info = describe(show.asset());
    for (unsigned luck = 0; luck < 12; luck += 3) {
      const cine_time length = length_of_play(show, {.seed = luck});
      REQUIRE(length >= info.shortest);
      REQUIRE(length <= info.longest);
    }
  }
}

TEST_CASE("both bounds are reached", "[property]") {
  unsigned proved = 0;
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    CAPTURE(seed);
    Rehearsal show(random_piece(seed));
    const cine_asset_info info = describe(show.asset());
    const std::vector<cine_time> quick = every_length(show, Tasks::AtOnce);
    const std::vector<cine_time> slow = every_length(show, Tasks::Never);
    if (!info.exact || quick.empty() || slow.empty()) continue;
    REQUIRE(std::ranges::min(quick) == info.shortest);
    REQUIRE(std::ranges::max(slow) == info.longest);
    ++proved;
  }
  CHECK(proved > rounds(20));
}

}  // namespace cine::test
