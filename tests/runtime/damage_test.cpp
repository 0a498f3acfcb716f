#include <array>
#include <cstring>

#include "runtime/format/codec.hpp"
#include "runtime/format/container.hpp"
#include "tests/runtime/generated.hpp"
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

/// Flips a bit or writes a boundary value, somewhere after the checksum.
template <class Bytes>
void mutate(Bytes& bytes, Random& random) {
  constexpr std::size_t kUntouched = 16;
  constexpr std::array<uint32_t, 7> kWords{0, 1, 2, 0x7FFFFFFF, 0x7FF80000, 0xFFF00000, 0xFFFFFFFF};
  const std::size_t at = kUntouched + random.below(bytes.size() - kUntouched);
  auto* place = reinterpret_cast<unsigned char*>(bytes.data()) + at;
  if (random.one_in(2)) {
    const uint32_t word = kWords[random.below(kWords.size())];
    std::memcpy(place, &word, std::min(sizeof word, bytes.size() - at));
  } else {
    *place ^= static_cast<unsigned char>(1U << random.below(8));
  }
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
    const Snapshot saved = snapshot_in_mid_play(fixture, random);
    const Snapshot whole = in_version(version, saved);
    for (auto end = whole.begin() + 1; end != whole.end(); ++end) {
      CAPTURE(seed, end - whole.begin());
      Snapshot part(whole.begin(), end);
      REQUIRE(fixture->restore(part) != CINE_OK);
      if (part.size() < wire::kStoredSize<wire::SnapshotHeader>) continue;
      reseal_snapshot(part);
      REQUIRE(fixture->restore(part) == CINE_ERROR_DAMAGED);
    }
    REQUIRE(fixture->save() == saved);
    REQUIRE(fixture->restore(whole) == CINE_OK);
  }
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
