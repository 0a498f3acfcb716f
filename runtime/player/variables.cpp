#include "runtime/player/variables.hpp"

namespace cine::play {
namespace {

using namespace wire;

std::int32_t initial_flag(const Player& player, const char* name) {
  if (player.caller != nullptr) {
    const FlagId flag = player.caller->asset.find<Section::Flags>(name);
    return flag ? player.caller->flags[flag.index].value : 0;
  }
  return player.world.flag != nullptr ? player.world.flag(player.world.user, name) : 0;
}

story::Datum initial_value(const Player& player, const story::Declaration& declared) {
  const story::Cell* cell = nullptr;
  if (player.caller != nullptr) {
    const VariableId id = player.caller->asset.find_variable(declared.name);
    if (id) cell = &player.caller->variables[id.index].value;
  } else if (player.store != nullptr) {
    if (const story::Store::Entry* entry = player.store->find(declared.name)) cell = &entry->value;
  }
  return cell != nullptr ? declared.accept(cell->get()).value_or(declared.start) : declared.start;
}

void initialise(VariableState& state, const story::Datum& value) {
  state.value.set(value);
  state.before.set(value);
  state.changed_in = 0;
}

void write_flag(Player& player, FlagId flag, std::int32_t value) {
  FlagState& state = player.flags[flag.index];
  if (state.changed_in != player.play.visits) {
    state.before = state.value;
    state.changed_in = player.play.visits;
  }
  state.value = value;
}

void write_variable(Player& player, VariableId id, const story::Datum& value) {
  const std::optional<story::Datum> accepted = story::Declaration(player.asset, id).accept(value);
  if (!accepted) return;
  VariableState& state = player.variables[id.index];
  if (state.changed_in != player.play.visits) {
    state.before.set(state.value.get());
    state.changed_in = player.play.visits;
  }
  state.value.set(*accepted);
}

void write_to_store(story::Store& store, const char* name, const story::Datum& value) {
  story::Store::Entry* entry = store.find(name);
  if (entry == nullptr) return;
  if (const std::optional<story::Datum> accepted = entry->declaration.accept(value))
    entry->value.set(*accepted);
}

}  // namespace

void reset_story_state(Player& player) {
  for (const VariableId id : player.asset.all<Section::Variables>())
    initialise(player.variables[id.index], story::Declaration(player.asset, id).start);
  player.random = {};
  player.question = {};
  std::ranges::fill(player.open_options, false);
  player.built_texts = 0;
  std::ranges::fill(player.command, '\0');
  player.callee = nullptr;
  player.callee_music = nullptr;
}

void load_flags_and_variables(Player& player) {
  for (const FlagId flag : player.asset.all<Section::Flags>())
    player.flags[flag.index] = {initial_flag(player, player.asset.name_of(flag))};
  for (const VariableId id : player.asset.all<Section::Variables>())
    initialise(player.variables[id.index], initial_value(player, {player.asset, id}));
  if (player.caller != nullptr) {
    player.random = player.caller->random;
  } else {
    player.random = player.store != nullptr ? player.store->random : story::Random{};
  }
}

void set_flag(Player& player, FlagId flag, std::int32_t value) {
  const char* name = player.asset.name_of(flag);
  for (Player* level = &player; level != nullptr; level = level->caller) {
    const FlagId own = level == &player ? flag : level->asset.find<Section::Flags>(name);
    if (own) write_flag(*level, own, value);
  }
}

bool set_variable(Player& player, VariableId variable, const story::Datum& value) {
  const story::Declaration declared(player.asset, variable);
  const std::optional<story::Datum> accepted = declared.accept(value);
  if (!accepted) return false;
  for (Player* level = &player; level != nullptr; level = level->caller) {
    const VariableId own = level == &player ? variable : level->asset.find_variable(declared.name);
    if (own) write_variable(*level, own, *accepted);
  }
  if (player.store != nullptr) write_to_store(*player.store, declared.name, *accepted);
  return true;
}

void set_random(Player& player, story::Random random) {
  if (random.state == player.random.state) return;
  for (Player* level = &player; level != nullptr; level = level->caller) level->random = random;
  if (player.store != nullptr) player.store->random = random;
}

}  // namespace cine::play
