#include <algorithm>

#include "tests/runtime/generated.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace cine::test {
namespace {

/// The events that a skip must raise as a watched play does.
Log lasting_events(const PlayerFixture& fixture) {
  Log log;
  for (const cine_event& event : fixture.events) {
    if (!is_cosmetic(event) && event.kind != CINE_EVENT_STEP) log.push_back(in_full(event));
  }
  return log;
}

/// Goes through every sequence of decisions, like an odometer.
class DecisionEnumerator {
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

cine_time length_of_play(PlayerFixture& fixture, const AutoHost& host) {
  fixture->reset();
  fixture.events.clear();
  host.attach(fixture);
  fixture->start();
  play_out(fixture);
  return fixture.last(CINE_EVENT_END).time;
}

/// The length of the play for every set of flags, answers and choices; none if there are too many.
std::vector<cine_time> every_length(PlayerFixture& fixture, TaskPolicy tasks) {
  constexpr std::size_t kMostPlays = 40;
  std::vector<cine_time> lengths;
  DecisionEnumerator ways;
  const AutoHost host{.tasks = tasks, .decide = [&](unsigned count) { return ways.decide(count); }};
  do {
    if (lengths.size() == kMostPlays) return {};
    lengths.push_back(length_of_play(fixture, host));
  } while (ways.turn());
  return lengths;
}

}  // namespace

TEST_CASE("the events are the same for any slicing of time", "[property]") {
  for (unsigned seed = 0; seed < rounds(45); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_piece(seed);
    const auto log_with = [&](const std::function<cine_time()>& frame) {
      PlayerFixture fixture(bytes);
      AutoHost{.seed = seed, .presses_early = true}.attach(fixture);
      fixture->start();
      play_out(fixture, frame);
      return full_log(fixture);
    };
    Random random(seed);
    const Log in_one_frame = log_with([] { return secs(500); });
    REQUIRE(log_with([] { return CINE_SECOND / 7; }) == in_one_frame);
    REQUIRE(log_with([] { return CINE_SECOND / 60; }) == in_one_frame);
    REQUIRE(log_with([&] { return cine_time{random.below(2)} * random.below(CINE_SECOND); }) ==
            in_one_frame);
  }
}

TEST_CASE("a skip from any moment ends in the watched state, silently", "[property]") {
  for (unsigned seed = 0; seed < rounds(45); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_piece(seed);
    PlayerFixture watched(bytes);
    AutoHost{.seed = seed}.attach(watched);
    watched->start();
    const std::string picture = final_output(watched, false);

    PlayerFixture skipped(bytes);
    AutoHost{.seed = seed}.attach(skipped);
    skipped->configure([](cine_settings& settings) { settings.skip_step = CINE_SECOND / 9; });
    skipped->start();
    skipped->advance(Random(seed).below(8) * watched->time() / 8);
    skipped.take();
    if (skipped->state() == CINE_STATE_DONE) continue;
    REQUIRE(final_output(skipped, true) == picture);
    REQUIRE(lasting_events(skipped) == lasting_events(watched));
    REQUIRE(std::ranges::none_of(skipped.events, is_skipped_cosmetic));
  }
}

TEST_CASE("a seek gives the state that playing would, and plays on alike", "[property]") {
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::string bytes = seed % 2 == 0 ? random_sheet(random) : random_scene(random);
    const cine_time goal =
        random.below(12) * (CINE_SECOND / 4) + random.below(2) * cine_time{12345};
    PlayerFixture watched(bytes);
    AutoHost{.seed = seed}.attach(watched);
    watched->start();
    watched->advance(goal);
    watched.take();

    PlayerFixture sought(bytes);
    AutoHost{.seed = seed}.attach(sought);
    sought.start(random.between(0, 4));
    REQUIRE(sought->seek(goal) == CINE_OK);
    sought.take();
    REQUIRE(describe_output(sought.get()) == describe_output(watched.get()));
    REQUIRE(std::ranges::none_of(sought.events, is_skipped_cosmetic));
    REQUIRE(sought.run(100) == watched.run(100));
  }
}

TEST_CASE("a play that moves to a new player at every step goes on identically", "[property]") {
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    CAPTURE(seed);
    const std::string bytes = random_piece(seed);
    const AutoHost host{.seed = seed, .presses_early = true};
    PlayerFixture steady(bytes);
    PlayerFixture moved(bytes);
    host.attach(steady);
    host.attach(moved);
    const Snapshot blank = moved->save();
    steady->start();
    Random random(seed);
    while (steady->state() != CINE_STATE_DONE) {
      if (random.one_in(40)) steady->skip();
      // Nothing of the last step may stay behind in the player that takes the snapshot.
      REQUIRE(moved->restore(blank) == CINE_OK);
      REQUIRE(moved->restore(steady->save()) == CINE_OK);
      REQUIRE(describe_output(moved.get()) == describe_output(steady.get()));
      const bool had_event = steady.take_one();
      REQUIRE(moved.take_one() == had_event);
      REQUIRE(moved->save() == steady->save());
      if (!had_event) steady->advance(random.below(CINE_SECOND));
    }
    REQUIRE(full_log(moved) == full_log(steady));
  }
}

TEST_CASE("no play is outside its bounds", "[property]") {
  for (unsigned seed = 0; seed < rounds(45); ++seed) {
    CAPTURE(seed);
    PlayerFixture fixture(random_piece(seed));
    const cine_asset_info info = describe(fixture.asset());
    for (unsigned hash = 0; hash < 12; hash += 3) {
      const cine_time length = length_of_play(fixture, {.seed = hash});
      REQUIRE(length >= info.shortest);
      REQUIRE(length <= info.longest);
    }
  }
}

TEST_CASE("both bounds are reached", "[property]") {
  unsigned proved = 0;
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    CAPTURE(seed);
    PlayerFixture fixture(random_piece(seed));
    const cine_asset_info info = describe(fixture.asset());
    const std::vector<cine_time> quick = every_length(fixture, TaskPolicy::AtOnce);
    const std::vector<cine_time> slow = every_length(fixture, TaskPolicy::Never);
    if (!info.exact || quick.empty() || slow.empty()) continue;
    REQUIRE(std::ranges::min(quick) == info.shortest);
    REQUIRE(std::ranges::max(slow) == info.longest);
    ++proved;
  }
  CHECK(proved > rounds(20));
}

}  // namespace cine::test
