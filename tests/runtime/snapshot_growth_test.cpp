#include "runtime/director/snapshot.hpp"
#include "runtime/player/snapshot.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/support/content.hpp"

// Plays the part of a later release: it adds a chunk to the player's and the director's snapshots,
// in the way that docs/binary-format.md prescribes, and tries each release's snapshots on the
// other.

namespace cine::test::later {
namespace {

/// The state that the later release has added.
struct Seed {
  std::uint64_t value = 7;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("value", value);
  }
};

constexpr wire::ChunkType kOptionalSeed{.tag = 1000, .required = false};
constexpr wire::ChunkType kRequiredSeed{.tag = 1000, .required = true};

/// A player and a director of the released pack, of which one is saved and restored.
class ReleasedGame {
 public:
  /// `kind` is "player" or "director", as in the names of the released snapshots.
  ReleasedGame(const std::string& name, const std::string& kind)
      : released_snapshot(read_released(name + "." + kind)), is_player_(kind == "player") {
    const Pack pack(pack_.data(), pack_.size());
    const std::string log = read_text(source_path("tests/frozen/format-1/" + name + ".log"));
    asset_ = pack.find(log.substr(0, log.find('\n')).c_str());
    player_.emplace(asset_);
    const cine_asset* rig = pack.find("cameras/harbour.rig");
    memory_.resize(cine_director_size(rig, 4));
    REQUIRE(cine_director_create(memory_.data(), memory_.size(), rig, 4, nullptr, &director_) ==
            CINE_OK);
  }

  cine_status restore_today(const Snapshot& snapshot) {
    if (is_player_) return player_->restore(snapshot);
    return cine_director_restore(director_, snapshot.data(), snapshot.size(), &asset_, 1, nullptr);
  }

  Snapshot save_today() const {
    if (is_player_) return player_->save();
    Snapshot snapshot(kRoom);
    std::size_t size = 0;
    REQUIRE(cine_director_save(director_, snapshot.data(), kRoom, &size) == CINE_OK);
    snapshot.resize(size);
    return snapshot;
  }

  /// Saves as the later release does, with `seed` in a chunk of each of these types.
  Snapshot save_later(std::initializer_list<wire::ChunkType> types) {
    Snapshot snapshot(kRoom);
    wire::SnapshotWriter writer(std::as_writable_bytes(std::span(snapshot)), todays_format());
    if (is_player_) {
      play::save(play::unwrap(player_->get()), writer);
    } else {
      direct::save(direct::unwrap(director_), writer);
    }
    for (const wire::ChunkType type : types) writer.write_chunk(type, [&] { writer.write(seed); });
    std::size_t size = 0;
    REQUIRE(writer.finish(size) == CINE_OK);
    snapshot.resize(size);
    return snapshot;
  }

  cine_status restore_later(const Snapshot& snapshot) {
    const wire::SnapshotFormat today = todays_format();
    std::vector<wire::ChunkType> known(today.known_chunks.begin(), today.known_chunks.end());
    known.push_back(kRequiredSeed);
    const wire::SnapshotReader reader(std::as_bytes(std::span(snapshot)), {today.magic, known});
    wire::ChunkReader chunk = reader.chunk(kRequiredSeed);
    seed = chunk.at_end() ? Seed{} : chunk.read<Seed>();
    if (!chunk.is_complete()) return CINE_ERROR_DAMAGED;
    cine_restored restored{};
    if (is_player_) return play::restore(play::unwrap(player_->get()), reader, restored);
    return direct::restore(direct::unwrap(director_), reader, {&asset_, 1}, restored);
  }

  const Snapshot released_snapshot;
  Seed seed{99};

 private:
  static constexpr std::size_t kRoom = 1U << 16U;

  static Snapshot read_released(const std::string& name) {
    const std::string bytes = read_text(source_path("tests/frozen/format-1/" + name));
    return {bytes.begin(), bytes.end()};
  }

  wire::SnapshotFormat todays_format() const {
    return is_player_ ? play::kPlayerSnapshot : direct::kDirectorSnapshot;
  }

  bool is_player_;
  Snapshot pack_ = read_released("game.cine");
  const cine_asset* asset_ = nullptr;
  std::optional<Player> player_;
  std::vector<std::byte> memory_;
  cine_director* director_ = nullptr;
};

}  // namespace

TEST_CASE("snapshots grow by chunks", "[growth]") {
  const std::string name = GENERATE("boarding", "ferry", "harbour", "storm");
  const std::string kind = GENERATE("player", "director");
  CAPTURE(name, kind);
  ReleasedGame saver(name, kind);
  REQUIRE(saver.restore_today(saver.released_snapshot) == CINE_OK);
  const Snapshot state = saver.save_today();
  ReleasedGame game(name, kind);
  const Snapshot untouched = game.save_today();
  REQUIRE(untouched != state);

  SECTION("the core chunk is byte for byte what version 1 was") {
    CHECK(in_version(1, state) == saver.released_snapshot);
  }
  SECTION("a later release takes a default for the chunk that an older snapshot lacks") {
    for (const Snapshot& older : {game.released_snapshot, state}) {
      ReleasedGame later(name, kind);
      REQUIRE(later.restore_later(older) == CINE_OK);
      CHECK(later.seed.value == Seed{}.value);
      CHECK(later.save_today() == state);
    }
  }
  SECTION("a later release restores its own chunk") {
    saver.seed.value = 1234;
    REQUIRE(game.restore_later(saver.save_later({kRequiredSeed})) == CINE_OK);
    CHECK(game.seed.value == 1234);
    CHECK(game.save_today() == state);
  }
  SECTION("today's release skips an optional chunk") {
    REQUIRE(game.restore_today(saver.save_later({kOptionalSeed})) == CINE_OK);
    CHECK(game.save_today() == state);
  }
  SECTION("today's release refuses a required chunk, and changes nothing") {
    CHECK(game.restore_today(saver.save_later({kRequiredSeed})) == CINE_ERROR_VERSION);
    CHECK(game.save_today() == untouched);
  }
  SECTION("a chunk that is repeated, out of order or cut short is damage") {
    CHECK(game.restore_today(saver.save_later({kOptionalSeed, kOptionalSeed})) ==
          CINE_ERROR_DAMAGED);
    CHECK(game.restore_today(saver.save_later({kOptionalSeed, {.tag = 999}})) ==
          CINE_ERROR_DAMAGED);
    Snapshot cut = saver.save_later({kOptionalSeed});
    while (cut.size() > state.size() + 1) {
      cut.pop_back();
      reseal_snapshot(cut);
      CHECK(game.restore_today(cut) == CINE_ERROR_DAMAGED);
    }
    CHECK(game.save_today() == untouched);
  }
}

}  // namespace cine::test::later
