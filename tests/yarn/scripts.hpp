#pragma once

#include "cine/cine.hpp"
#include "tests/cli/commands.hpp"

// Small Yarn scripts, and a host that plays them on the runtime.

namespace cine::test {

/// A node whose body begins on the third line, if it has no more headers.
std::string yarn_node(std::string_view title, std::string_view body, std::string_view headers = "");

/// Checks a script whose `Start` has this body. It is not on the disk.
Findings check_body(const std::string& body);

/// The only asset of a path, with what it plays. Throws, with the diagnostics, unless it can play.
BakedPack bake_yarn(const std::string& path, std::optional<ir::Saliency> saliency = {});

/// Plays one asset again and again on one store.
class YarnGame {
 public:
  explicit YarnGame(BakedPack baked);

  /// Plays to the end, and returns a row for each line, choice and command: "Name: text",
  /// "-> open | (closed)" or "<<text>>". When `choices` run out, the first open option is taken.
  /// Every function gives its first argument back.
  Names play(const char* entry = nullptr, std::vector<std::uint32_t> choices = {});

  /// Plays on from a snapshot.
  Names resume(const std::vector<unsigned char>& snapshot);

  BakedPack pack;
  Store store;
  std::size_t most_rows = 10'000;  ///< A play is given up after so many.
  bool restores_each_row = false;  ///< After each row, a new player takes over from a snapshot.
  std::vector<unsigned char> last_snapshot;  ///< Of a play that was given up.
  Time took = kNoTime;                       ///< None unless the last play ended.

 private:
  Player new_player();
  Names run(Player player);
  void answer(Player& player, const cine_event& event);

  std::vector<std::uint32_t> choices_;
};

/// The rows of one play of a script whose `Start` has this body.
Names play_body(const std::string& body, std::vector<std::uint32_t> choices = {},
                const std::string& more_nodes = "");

}  // namespace cine::test
