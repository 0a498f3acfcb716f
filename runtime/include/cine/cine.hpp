// A thin C++17 face for <cine/cine.h> and <cine/story.h>, which document the calls. It fills in the
// `size` members, gives optional results as std::optional, and lets a player and a store own their
// memory. It throws nothing of its own.
#ifndef CINE_CINE_HPP
#define CINE_CINE_HPP

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "story.h"

namespace cine {

/// A zeroed struct of the C API with its `size` set.
template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

/// A view of baked bytes, which must outlive it and all that comes from it.
class Pack {
 public:
  Pack(const void* bytes, std::size_t size) { status_ = cine_pack_open(bytes, size, &pack_); }

  explicit operator bool() const { return status_ == CINE_OK; }
  cine_status status() const { return status_; }
  const cine_pack* get() const { return pack_; }

  uint32_t count() const { return cine_pack_count(pack_); }

  /// Null if it is not there.
  const cine_asset* at(uint32_t index) const { return cine_pack_asset(pack_, index); }
  const cine_asset* find(const char* id) const { return cine_pack_find(pack_, id); }

 private:
  const cine_pack* pack_ = nullptr;
  cine_status status_ = CINE_OK;
};

inline cine_asset_info describe(const cine_asset* asset) {
  auto info = sized<cine_asset_info>();
  cine_asset_describe(asset, &info);
  return info;
}

inline std::vector<cine_value> values_of(const cine_asset* asset, cine_values values) {
  std::vector<cine_value> all(values.count, sized<cine_value>());
  for (uint32_t index = 0; index < values.count; ++index)
    cine_asset_value(asset, values, index, &all[index]);
  return all;
}

/// The asset itself, and then those that it plays, directly or through others.
inline std::vector<const cine_asset*> asset_and_callees(const cine_asset* asset) {
  std::vector<const cine_asset*> all{asset};
  for (uint32_t index = 0; cine_asset_callee(asset, index) != nullptr; ++index)
    all.push_back(cine_asset_callee(asset, index));
  return all;
}

inline cine_value value_from_number(double number) {
  auto value = sized<cine_value>();
  value.kind = CINE_VALUE_NUMBER;
  value.number = number;
  return value;
}

inline cine_value value_from_bool(bool truth) {
  cine_value value = value_from_number(truth ? 1 : 0);
  value.kind = CINE_VALUE_BOOL;
  return value;
}

/// The value borrows the text.
inline cine_value value_from_text(const char* text) {
  auto value = sized<cine_value>();
  value.kind = CINE_VALUE_TEXT;
  value.text = text;
  return value;
}

/// A store in memory of its own. A move leaves its handle valid.
class Store {
 public:
  /// An empty store of this many bytes.
  explicit Store(std::size_t size) : memory_(size) {
    cine_store_create(memory_.data(), memory_.size(), &store_);
  }
  /// A store with the pack's variables at their start values.
  explicit Store(const Pack& pack) : Store(cine_store_size(pack.get())) { add(pack); }
  Store(Store&& other) noexcept
      : memory_(std::move(other.memory_)), store_(std::exchange(other.store_, nullptr)) {}
  Store& operator=(Store&& other) noexcept {
    memory_.swap(other.memory_);
    std::swap(store_, other.store_);
    return *this;
  }
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() = default;

  /// False if the size was too small.
  explicit operator bool() const { return store_ != nullptr; }
  cine_store* get() { return store_; }
  const cine_store* get() const { return store_; }
  std::size_t size() const { return memory_.size(); }

  cine_status add(const Pack& pack) { return cine_store_add(store_, pack.get()); }
  cine_status reset(uint64_t seed) { return cine_store_reset(store_, seed); }
  uint64_t seed() const { return cine_store_seed(store_); }

  std::optional<cine_value> variable(const char* name) const {
    auto value = sized<cine_value>();
    if (cine_store_get(store_, name, &value) != CINE_OK) return std::nullopt;
    return value;
  }

  cine_status set(const char* name, const cine_value& value) {
    return cine_store_set(store_, name, &value);
  }

  std::vector<unsigned char> save() const {
    std::size_t needed = 0;
    cine_store_save(store_, nullptr, 0, &needed);
    std::vector<unsigned char> snapshot(needed);
    cine_store_save(store_, snapshot.data(), needed, &needed);
    return snapshot;
  }

  /// `dropped` gets the number of saved values that were not taken.
  cine_status restore(const std::vector<unsigned char>& snapshot, uint32_t* dropped = nullptr) {
    return cine_store_restore(store_, snapshot.data(), snapshot.size(), nullptr, 0, dropped);
  }

 private:
  std::vector<unsigned char> memory_;
  cine_store* store_ = nullptr;
};

/// A player in memory of its own. `get` gives the handle for the rest of the C API.
class Player {
 public:
  explicit Player(const cine_asset* asset, const cine_world* world = nullptr)
      : memory_(cine_player_size(asset)) {
    cine_player_create(memory_.data(), memory_.size(), asset, world, &player_);
  }
  Player(Player&& other) noexcept
      : memory_(std::move(other.memory_)), player_(std::exchange(other.player_, nullptr)) {}
  Player& operator=(Player&& other) noexcept {
    memory_.swap(other.memory_);
    std::swap(player_, other.player_);
    return *this;
  }
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() = default;

  /// False if there was no asset.
  explicit operator bool() const { return player_ != nullptr; }
  cine_player* get() { return player_; }
  const cine_player* get() const { return player_; }

  cine_state state() const { return cine_player_state(player_); }
  cine_time time() const { return cine_player_time(player_); }

  cine_status bind(const char* member, uint64_t entity) {
    return cine_player_bind(player_, member, entity);
  }
  cine_status start(const char* entry = nullptr) { return cine_player_start(player_, entry); }
  cine_status reset() { return cine_player_reset(player_); }
  cine_status advance(cine_time elapsed) { return cine_player_advance(player_, elapsed); }
  cine_status finish(cine_token token) { return cine_player_finish(player_, token); }
  cine_status press() { return cine_player_press(player_); }
  cine_status choose(uint32_t option) { return cine_player_choose(player_, option); }
  cine_status set_language(const char* code) { return cine_player_set_language(player_, code); }
  cine_status skip() { return cine_player_skip(player_); }
  cine_status seek(cine_time elapsed) { return cine_player_seek(player_, elapsed); }

  cine_status answer(cine_token token, const char* flag, int32_t value) {
    return cine_player_answer(player_, token, flag, value);
  }

  cine_status answer(cine_token token, const char* name, const cine_value& value) {
    return cine_player_answer_value(player_, token, name, &value);
  }

  cine_status use_store(Store& store) { return cine_player_use_store(player_, store.get()); }
  const cine_asset* current_asset() const { return cine_player_current_asset(player_); }

  std::optional<cine_value> variable(const char* name) const {
    auto value = sized<cine_value>();
    if (cine_player_variable(player_, name, &value) != CINE_OK) return std::nullopt;
    return value;
  }

  /// Those of the function that the game has just been asked; none at any other time.
  std::vector<cine_value> arguments() const {
    std::vector<cine_value> all;
    auto value = sized<cine_value>();
    for (uint32_t index = 0; cine_player_argument(player_, index, &value) == CINE_OK; ++index)
      all.push_back(value);
    return all;
  }

  cine_status give(const cine_value& result) { return cine_player_give(player_, &result); }

  /// Those of one of the current texts.
  std::vector<cine_span> spans(cine_text_id text = CINE_TEXT_MAIN) const {
    std::vector<cine_span> all;
    auto span = sized<cine_span>();
    for (uint32_t index = 0; cine_player_span(player_, text, index, &span) == CINE_OK; ++index)
      all.push_back(span);
    return all;
  }

  /// Calls `change` with the settings, and applies what it makes of them.
  template <class Change>
  cine_status configure(Change change) {
    auto settings = sized<cine_settings>();
    cine_player_settings(player_, &settings);
    change(settings);
    return cine_player_configure(player_, &settings);
  }

  std::optional<cine_event> next() {
    cine_event event;
    event.size = sizeof event;
    if (!cine_player_next(player_, &event)) return std::nullopt;
    return event;
  }

  cine_frame frame() const {
    auto now = sized<cine_frame>();
    cine_player_frame(player_, &now);
    return now;
  }

  /// Those of the open choice, as written; none without one.
  std::vector<cine_option> options() const {
    std::vector<cine_option> all;
    auto option = sized<cine_option>();
    for (uint32_t index = 0; cine_player_option(player_, index, &option) == CINE_OK; ++index)
      all.push_back(option);
    return all;
  }

  std::vector<unsigned char> save() const {
    std::size_t size = 0;
    cine_player_save(player_, nullptr, 0, &size);
    std::vector<unsigned char> snapshot(size);
    cine_player_save(player_, snapshot.data(), size, &size);
    return snapshot;
  }

  cine_status restore(const std::vector<unsigned char>& snapshot,
                      cine_restored* restored = nullptr) {
    return cine_player_restore(player_, snapshot.data(), snapshot.size(), restored);
  }

 private:
  std::vector<unsigned char> memory_;
  cine_player* player_ = nullptr;
};

}  // namespace cine

#endif
