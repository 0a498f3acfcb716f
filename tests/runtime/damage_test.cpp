#include <array>
#include <cstring>

#include "runtime/format/codec.hpp"
#include "runtime/format/container.hpp"
#include "runtime/format/verify.hpp"
#include "tests/runtime/story/generated_story.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

// Reads out of bounds show here under the sanitizers, and in a debug build as failed assertions.

namespace cine::test {
namespace {

/// Opens a copy that has no spare bytes behind it.
cine_status status_of_opening(std::string_view bytes) {
  const std::vector<char> copy(bytes.begin(), bytes.end());
  return Pack(copy.data(), copy.size()).status();
}

/// Flips a bit or writes a boundary value, at this offset.
template <class Bytes>
void mutate_at(Bytes& bytes, std::size_t at, Random& random) {
  constexpr std::array<uint32_t, 7> kWords{0, 1, 2, 0x7FFFFFFF, 0x7FF80000, 0xFFF00000, 0xFFFFFFFF};
  auto* place = reinterpret_cast<unsigned char*>(bytes.data()) + at;
  if (random.one_in(2)) {
    const uint32_t word = kWords[random.below(kWords.size())];
    std::memcpy(place, &word, std::min(sizeof word, bytes.size() - at));
  } else {
    *place ^= static_cast<unsigned char>(1U << random.below(8));
  }
}

/// Does so anywhere from `first` on, which by default is after the checksum.
template <class Bytes>
void mutate(Bytes& bytes, Random& random, std::size_t first = 16) {
  mutate_at(bytes, first + random.below(bytes.size() - first), random);
}

/// Does so in one of the sections that the story language added.
void mutate_story_section(std::string& bytes, Random& random) {
  const wire::PackView pack(reinterpret_cast<const std::byte*>(bytes.data()));
  wire::DirectoryEntry entry;
  while (entry.tag < wire::kOriginalSections || entry.count == 0)
    entry = pack.entry(random.below(pack.header().sections));
  mutate_at(bytes, entry.offset + random.below(std::size_t{entry.count} * entry.stride), random);
}

/// Returns an empty string if a renderer can use the frame, and otherwise describes the frame.
std::string fault_in_frame(PlayerFixture& fixture) {
  const cine_frame frame = fixture->frame();
  const bool levels_hold = frame.fade >= 0 && frame.fade <= 1 && frame.bars >= 0 && frame.bars <= 1;
  const bool lens_holds = !frame.has_camera || (frame.camera.fov > 0 && frame.camera.fov < 180);
  const std::string picture = describe_output(fixture.get());
  const bool is_finite = picture.find("nan") == std::string::npos &&  //
                         picture.find("inf") == std::string::npos;
  return levels_hold && lens_holds && is_finite ? "" : picture;
}

/// Plays a while, as a hasty host would. Altered content need not end, but each call must.
std::string fault_in_play(PlayerFixture& fixture) {
  AutoHost{.tasks = TaskPolicy::AtOnce}.attach(fixture);
  fixture->start();
  cine_time reached = 0;
  for (int step = 0; step < 40 && fixture->state() != CINE_STATE_DONE; ++step) {
    if (step % 8 == 0) {
      if (std::string fault = fault_in_frame(fixture); !fault.empty()) return fault;
    }
    if (!fixture.take_one()) {
      fixture->advance(secs(0.6));
    } else if (fixture->time() < reached) {
      return "time ran backwards at " + in_full(fixture.events.back());
    }
    reached = fixture->time();
  }
  return fixture->restore(fixture->save()) == CINE_OK ? "" : "its own snapshot is refused";
}

/// Plays a story likewise, and reads all that it shows at each step.
std::string fault_in_story(StoryFixture& fixture) {
  fixture->start();
  for (int step = 0; step < 60 && fixture->state() != CINE_STATE_DONE; ++step) {
    const std::string shown = describe_story(fixture.get());
    if (!wire::is_utf8(std::as_bytes(std::span(shown)))) return "this is not UTF-8: " + shown;
    const cine_time before = fixture->time();
    fixture->skip();
    if (!fixture.take_one()) fixture->choose(step % 3);
    if (fixture->time() < before) return "time ran backwards at " + shown;
  }
  return fixture->restore(fixture->save()) == CINE_OK ? "" : "its own snapshot is refused";
}

/// Snapshots of a random story at its calls, its questions to the game and its choices.
std::vector<Snapshot> snapshots_of_story(StoryFixture& fixture) {
  std::vector<Snapshot> snapshots;
  attach_story_host({}, fixture);
  fixture.respond = [&, answer = fixture.respond](const cine_event& event) {
    if (event.kind == CINE_EVENT_CALL || event.kind == CINE_EVENT_FUNCTION ||
        event.kind == CINE_EVENT_CHOICE)
      snapshots.push_back(fixture->save());
    answer(event);
  };
  fixture->start();
  play_out(fixture);
  snapshots.push_back(fixture->save());
  attach_story_host({}, fixture);
  return snapshots;
}

/// Expects every part of a snapshot to be refused, unless it is a whole snapshot of an older
/// release.
void require_truncations_refused(PlayerFixture& fixture, const Snapshot& whole) {
  const Snapshot before = fixture->save();
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CAPTURE(size);
    Snapshot part = whole;
    part.resize(size);
    REQUIRE(fixture->restore(part) != CINE_OK);
    if (size < wire::kStoredSize<wire::SnapshotHeader> || lacks_only_optional_chunks(whole, size))
      continue;
    reseal_snapshot(part);
    REQUIRE(fixture->restore(part) == CINE_ERROR_DAMAGED);
  }
  REQUIRE(fixture->save() == before);
  REQUIRE(fixture->restore(whole) == CINE_OK);
}

Snapshot snapshot_in_mid_play(PlayerFixture& fixture, Random& random) {
  AutoHost{}.attach(fixture);
  fixture->start();
  fixture->advance(secs(1.2));
  for (unsigned left = random.below(20); left > 0; --left) fixture.take_one();
  return fixture->save();
}

}  // namespace

TEST_CASE("every truncation of a pack is refused", "[property]") {
  for (unsigned seed = 0; seed < rounds(3); ++seed) {
    const std::string whole = random_piece(seed);
    REQUIRE(status_of_opening(whole) == CINE_OK);
    REQUIRE(status_of_opening(whole + '\0') == CINE_ERROR_DAMAGED);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      CAPTURE(seed, size);
      std::string part = whole.substr(0, size);
      REQUIRE(status_of_opening(part) == (size < 4 ? CINE_ERROR_FORMAT : CINE_ERROR_DAMAGED));
      if (size < wire::kStoredSize<wire::Header> || size % 7 != 0) continue;
      // It is still refused if the header gives the new size.
      auto* bytes = reinterpret_cast<std::byte*>(part.data());
      auto header = wire::load<wire::Header>(bytes);
      header.size = static_cast<uint32_t>(size);
      wire::store(bytes, header);
      reseal_pack(part);
      REQUIRE(status_of_opening(part) == CINE_ERROR_DAMAGED);
    }
  }
}

TEST_CASE("every truncation of a snapshot is refused", "[property]") {
  const std::uint32_t version = GENERATE(1U, 2U);
  CAPTURE(version);
  for (unsigned seed = 0; seed < rounds(3); ++seed) {
    Random random(seed);
    PlayerFixture fixture(random_piece(seed));
    CAPTURE(seed);
    require_truncations_refused(fixture,
                                in_version(version, snapshot_in_mid_play(fixture, random)));
  }
}

TEST_CASE("every truncation of a snapshot inside a call is refused", "[property]") {
  StoryFixture fixture(
      baked_story("variables: {gold: 1}",
                  {{"main", acting("{Play: {asset: shop}}")}, {"shop", saying("{gold}")}}));
  REQUIRE(fixture.start() == Log{"0 start", "0 call shop start", "0 line 1"});
  require_truncations_refused(fixture, fixture->save());
}

TEST_CASE("a flipped bit in a pack is caught", "[property]") {
  for (unsigned seed = 0; seed < rounds(3); ++seed) {
    Random random(seed);
    const std::string whole = random_piece(seed);
    for (std::size_t at = 0; at < whole.size(); at += 1 + random.below(8)) {
      CAPTURE(seed, at);
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << random.below(8)));
      REQUIRE(status_of_opening(flipped) == (at < 4 ? CINE_ERROR_FORMAT : CINE_ERROR_DAMAGED));
    }
  }
}

TEST_CASE("an altered pack with a right checksum is refused or plays safely", "[property]") {
  unsigned refused = 0;
  unsigned played = 0;
  for (unsigned seed = 0; seed < rounds(9); ++seed) {
    Random random(seed);
    const std::string whole = random_piece(seed);
    for (int attempt = 0; attempt < 40; ++attempt) {
      CAPTURE(seed, attempt);
      std::string altered = whole;
      for (unsigned left = 1 + random.below(2); left > 0; --left) mutate(altered, random);
      reseal_pack(altered);
      if (status_of_opening(altered) != CINE_OK) {
        ++refused;
        continue;
      }
      PlayerFixture fixture(altered);
      const std::string fault = fault_in_play(fixture);
      CAPTURE(fault);
      REQUIRE(fault.empty());
      ++played;
    }
  }
  CHECK(refused > 0);
  CHECK(played > 0);
}

TEST_CASE("an altered snapshot with a right checksum is refused or plays safely", "[property]") {
  const std::uint32_t version = GENERATE(1U, 2U);
  CAPTURE(version);
  unsigned refused = 0;
  unsigned played = 0;
  for (unsigned seed = 0; seed < rounds(9); ++seed) {
    Random random(seed);
    PlayerFixture fixture(random_piece(seed));
    const Snapshot whole = in_version(version, snapshot_in_mid_play(fixture, random));
    for (int attempt = 0; attempt < 40; ++attempt) {
      CAPTURE(seed, attempt);
      Snapshot altered = whole;
      for (unsigned left = 1 + random.below(2); left > 0; --left) mutate(altered, random);
      reseal_snapshot(altered);
      const Snapshot before = fixture->save();
      if (fixture->restore(altered) != CINE_OK) {
        REQUIRE(fixture->save() == before);
        ++refused;
        continue;
      }
      const std::string fault = fault_in_play(fixture);
      CAPTURE(fault);
      REQUIRE(fault.empty());
      ++played;
    }
  }
  CHECK(refused > 0);
  CHECK(played > 0);
}

TEST_CASE("an altered story with a right checksum is refused or plays safely", "[property]") {
  unsigned refused = 0;
  unsigned played = 0;
  for (unsigned seed = 0; seed < rounds(4); ++seed) {
    Random random(seed);
    const std::string whole = random_story(seed);
    for (int attempt = 0; attempt < 40; ++attempt) {
      CAPTURE(seed, attempt);
      std::string altered = whole;
      for (unsigned left = 1 + random.below(2); left > 0; --left)
        mutate_story_section(altered, random);
      reseal_pack(altered);
      if (status_of_opening(altered) != CINE_OK) {
        ++refused;
        continue;
      }
      StoryFixture fixture(altered);
      attach_story_host({.tasks = TaskPolicy::AtOnce}, fixture);
      REQUIRE(fault_in_story(fixture).empty());
      ++played;
    }
  }
  CHECK(refused > 0);
  CHECK(played > 0);
}

TEST_CASE("an altered snapshot of a story is refused or plays safely", "[property]") {
  unsigned refused = 0;
  unsigned played = 0;
  for (unsigned seed = 0; seed < rounds(4); ++seed) {
    Random random(seed);
    StoryFixture fixture(random_story(seed));
    const std::vector<Snapshot> snapshots = snapshots_of_story(fixture);
    for (int attempt = 0; attempt < 40; ++attempt) {
      CAPTURE(seed, attempt);
      Snapshot altered = snapshots[random.below(snapshots.size())];
      const std::size_t end_of_core =
          in_version(1, altered).size() + wire::kStoredSize<wire::ChunkHeader>;
      mutate(altered, random, end_of_core);
      reseal_snapshot(altered);
      const Snapshot before = fixture->save();
      if (fixture->restore(altered) != CINE_OK) {
        REQUIRE(fixture->save() == before);
        ++refused;
        continue;
      }
      REQUIRE(fault_in_story(fixture).empty());
      ++played;
    }
  }
  CHECK(refused > 0);
  CHECK(played > 0);
}

TEST_CASE("a pack for a newer library is told from a damaged one") {
  const std::string whole = sheet(1, "[]");
  const auto status_with = [&](const wire::Header& header) {
    std::string altered = whole;
    wire::store(reinterpret_cast<std::byte*>(altered.data()), header);
    reseal_pack(altered);
    return status_of_opening(altered);
  };
  const auto header = wire::load<wire::Header>(reinterpret_cast<const std::byte*>(whole.data()));
  wire::Header newer = header;
  SECTION("a later major version") {
    ++newer.major;
    CHECK(status_with(newer) == CINE_ERROR_VERSION);
  }
  SECTION("an unknown feature") {
    newer.required_features = 1U << 31U;
    CHECK(status_with(newer) == CINE_ERROR_VERSION);
  }
  SECTION("a later minor version still opens") {
    ++newer.minor;
    CHECK(status_with(newer) == CINE_OK);
  }
}

}  // namespace cine::test
