#pragma once

#include "cine/story.h"
#include "tests/runtime/player_fixture.hpp"

// Projects of several assets, and a fake game that keeps their state in a store.

namespace cine::test {

/// The YAML of each asset, by its id.
using StorySources = std::map<std::string, std::string>;

/// Bakes assets into one pack. `project` is added to that of `baked`, with markup turned on.
std::string baked_story(std::string_view project, const StorySources& sources);

/// A text as a YAML scalar.
std::string yaml_text(std::string_view text);

/// A dialogue of one line, which is typed at ten characters a second.
std::string saying(std::string_view text);

/// A dialogue that does these actions, and then says a line unless that is empty.
std::string acting(std::string_view actions, std::string_view text = "");

cine_value bool_value(bool value);
cine_value number_value(double value);
cine_value text_value(const char* value);

/// All that a host can read of a player through <cine/story.h>, and the options of its choice.
std::string describe_story(const cine_player* player);

/// A store of just the size that its packs ask for. It keeps nothing of their bytes.
class StoreFixture {
 public:
  explicit StoreFixture(const std::vector<std::string>& packs);
  StoreFixture(const StoreFixture&) = delete;
  StoreFixture& operator=(const StoreFixture&) = delete;
  ~StoreFixture() = default;

  cine_store* get() const { return store_; }

  /// The value as `spelled` gives it, or "none".
  std::string value(const char* name) const;
  cine_status set(const char* name, const cine_value& value) const;

  Snapshot save() const;

  /// Gives the names that were dropped, in the order of their bytes. Throws if it is refused.
  Log restore(const Snapshot& snapshot) const;

 private:
  std::vector<std::byte> memory_;
  cine_store* store_ = nullptr;
};

/// A player of the first asset in a pack, with a store.
class StoryFixture : public PlayerFixture {
 public:
  explicit StoryFixture(const std::string& bytes);

  /// Makes a new player, and gives it and the store the state of another game.
  cine_restored load(StoryFixture& other);

  /// Plays from the start to the end, taking the first option that is offered. Gives the lines.
  Log lines(const char* entry = nullptr);

  StoreFixture store;
};

}  // namespace cine::test
