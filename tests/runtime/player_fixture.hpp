#pragma once

#include <fmt/core.h>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cine/cine.hpp"
#include "compiler/ir/asset.hpp"
#include "tests/runtime/snapshot_versions.hpp"

// Test content, a fake game that plays it through the C API, and text forms of what the game sees.

namespace cine::test {

using Log = std::vector<std::string>;
using Snapshot = std::vector<unsigned char>;

inline constexpr std::string_view kFixtureProject = R"(
cues:
  winch: {fields: {over: positive}, holds: over}
  spawn: {fields: {kind: text, where: target}}
)";

/// Compiles YAML, in the same project as `baked` does, and calls `use` with the asset.
void use_asset(std::string_view text, const std::function<void(const ir::Asset&)>& use);

/// Bakes YAML, in a project with two custom cues: `winch`, which holds, and `spawn`.
std::string baked(std::string_view text);

/// A cue sheet with the cast `ada` and `bo`, and the marks `well`, `ledge` and `drifter`.
std::string sheet_source(double end, std::string_view cues, std::string_view more = "");

/// A dialogue between `Ada` and `Bo`, typed at ten characters a second, that starts at `first`.
std::string dialogue_source(std::string_view nodes, std::string_view more = "");

/// A scene with the actor `ada`, who starts at (1, 2, 3).
std::string scene_source(int ticks, std::string_view tracks);

// The same three, baked.

inline std::string sheet(double end, std::string_view cues, std::string_view more = "") {
  return baked(sheet_source(end, cues, more));
}

inline std::string dialogue(std::string_view nodes, std::string_view more = "") {
  return baked(dialogue_source(nodes, more));
}

inline std::string scene(int ticks, std::string_view tracks) {
  return baked(scene_source(ticks, tracks));
}

inline cine_time secs(double seconds) {
  return cine_from_seconds(seconds);
}

inline cine_transform standing(const cine_vec3& position) {
  return {position, {0, 0, 0, 1}};
}

cine_quat turned(double degrees_about_y);
cine_vec3 rotated(const cine_quat& rotation, const cine_vec3& direction);

/// Equal to a point or a rotation within a tolerance: `CHECK(position == Near{1, 2, 3})`.
struct Near {
  double x, y, z;
  double tolerance = 1e-6;
};

struct NearTurn {
  double x, y, z, w;
};

bool operator==(const cine_vec3& actual, const Near& wanted);
bool operator==(const cine_quat& actual, const NearTurn& wanted);
std::ostream& operator<<(std::ostream& out, const Near& point);
std::ostream& operator<<(std::ostream& out, const NearTurn& rotation);

/// A bool as `true` or `false`, a number in full, and a text in single quotes.
std::string spelled(const cine_value& value);

/// Such as "0.5 sound bell".
std::string brief(const cine_event& event);

/// All of an event that is the same whether it is watched or skipped, without rounding.
std::string in_full(const cine_event& event);

/// All that a player gives to draw and to do, without rounding.
std::string describe_output(const cine_player* player);

/// Makes the checksum right again after an edit.
void reseal_pack(std::string& pack);

struct FakeWorld {
  /// The members who are in the world.
  std::map<std::string, cine_transform> cast = {{"ada", standing({0, 0, 0})},
                                                {"bo", standing({3, 0, 10})}};
  cine_vec3 drift = {0, 0, 0};  ///< How far they all move in a second.
  std::function<double(double x, double z)> ground = [](double, double) { return 0.0; };
  std::map<std::string, std::int32_t> flags;

  cine_world world();
};

/// A player of the first asset in a pack, with a fake world of its own.
class PlayerFixture {
 public:
  /// Throws if the bytes are refused.
  explicit PlayerFixture(std::string bytes);
  PlayerFixture(const PlayerFixture&) = delete;
  PlayerFixture& operator=(const PlayerFixture&) = delete;
  ~PlayerFixture() = default;

  cine_player* get() { return player_.get(); }
  Player* operator->() { return &player_; }
  const cine_asset* asset() const { return cine_player_asset(player_.get()); }

  /// Records one event and lets `respond` answer it; false if there is none.
  bool take_one();

  /// These give the events that they took, in brief, but for nodes and blips.
  Log take();
  Log run(double seconds);
  Log start(double seconds = 0);

  std::vector<cine_event> all(cine_event_kind kind) const;

  /// Throws if there has been none.
  cine_event last(cine_event_kind kind) const;

  /// When each event of a kind came, in seconds.
  std::vector<double> times(cine_event_kind kind) const;

  cine_orders orders(std::uint32_t member);

  /// The part of the line that has been typed.
  std::string shown() const;

  FakeWorld game;
  std::vector<cine_event> events;
  std::function<void(const cine_event&)> respond = [](const cine_event&) {};

 private:
  std::string bytes_;
  cine_world world_;
  Player player_;
};

}  // namespace cine::test

// Beside their types, where Catch2 looks for them.
std::ostream& operator<<(std::ostream& out, const cine_vec3& point);
std::ostream& operator<<(std::ostream& out, const cine_quat& rotation);
