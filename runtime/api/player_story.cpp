#include "cine/story.h"
#include "runtime/api/sized.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/evaluation.hpp"
#include "runtime/player/shown_text.hpp"
#include "runtime/player/tasks.hpp"
#include "runtime/player/variables.hpp"
#include "runtime/story/arithmetic.hpp"
#include "runtime/story/command_words.hpp"

// A player's variables, the game's functions and commands, and the markup of the current texts.

using namespace cine;
using play::Player;

namespace {

bool await_lists(const wire::AssetView& asset, const wire::Await& await, const char* wanted) {
  for (const auto value : await.sets) {
    const char* name = asset.name(asset[value].text);
    if (name != nullptr && std::strcmp(name, wanted) == 0) return true;
  }
  return false;
}

cine_status answer_flag(Player& player, const char* name, const story::Datum& value) {
  const wire::FlagId flag = player.asset.find<wire::Section::Flags>(name);
  if (!flag) return CINE_ERROR_NOT_FOUND;
  const double whole = story::convert(wire::ValueType::Int, value.number);
  if (value.type == wire::ValueType::Text || whole != value.number) return CINE_ERROR_ARGUMENT;
  play::set_flag(player, flag, static_cast<std::int32_t>(whole));
  return CINE_OK;
}

/// With `is_untyped`, a number also serves for a bool, as it does for a flag.
cine_status answer(cine_player* handle, cine_token token, const char* name, story::Datum value,
                   bool is_untyped) {
  const auto [player, task] = play::find_task(play::unwrap_for_change(handle), token);
  if (task == nullptr || !player->asset.is<wire::Await>(task->cue) ||
      !await_lists(player->asset, player->asset.action<wire::Await>(task->cue), name))
    return CINE_ERROR_NOT_FOUND;
  player->question = {};  // The answers so far may have been to calls that are no longer made.
  const wire::VariableId variable = player->asset.find_variable(name);
  if (!variable) return answer_flag(*player, name, value);
  if (is_untyped && player->asset[variable].type == wire::ValueType::Bool)
    value = {wire::ValueType::Bool, value.number != 0 ? 1.0 : 0.0};
  return play::set_variable(*player, variable, value) ? CINE_OK : CINE_ERROR_ARGUMENT;
}

/// A host may name an asset's own variable as it is written.
wire::VariableId find_as_written(const wire::AssetView& asset, const char* name) {
  if (const wire::VariableId id = asset.find_variable(name)) return id;
  for (const wire::VariableId id : asset.all<wire::Section::Variables>()) {
    if (wire::are_written_alike(asset.name_of(id), name)) return id;
  }
  return {};
}

/// The slot of one of the current texts; `kNone` if the player shows no such text.
std::uint32_t slot_of(const cine_player* handle, cine_text_id text) {
  if (handle == nullptr || text < CINE_TEXT_SPEAKER) return wire::kNone;
  const std::uint32_t slot = static_cast<std::uint32_t>(text) + play::kFirstOptionText;
  return play::has_text(play::current(handle), slot) ? slot : wire::kNone;
}

}  // namespace

static_assert(CINE_MAX_COMMAND == wire::kMaxCommandBytes);
static_assert(CINE_TEXT_MAIN + play::kFirstOptionText == play::kMainText &&
              CINE_TEXT_SPEAKER + play::kFirstOptionText == play::kSpeakerText);

cine_status cine_player_use_store(cine_player* player, cine_store* store) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  Player& self = play::unwrap(player);
  const cine_status status = store != nullptr ? story::unwrap(store).add(self.asset) : CINE_OK;
  if (status != CINE_OK) return status;
  for (Player* level = &self; level != nullptr; level = level->callee)
    level->store = reinterpret_cast<story::Store*>(store);
  return CINE_OK;
}

cine_status cine_player_variable(const cine_player* player, const char* name, cine_value* value) {
  if (player == nullptr || name == nullptr) return CINE_ERROR_ARGUMENT;
  // The outermost player has the variables and flags of all that it plays.
  const Player& self = play::unwrap(player);
  if (const wire::VariableId id = find_as_written(self.asset, name))
    return api::copy_out(
        story::to_value(self.asset.name_of(id), self.variables[id.index].value.get()), value);
  const wire::FlagId flag = self.asset.find<wire::Section::Flags>(name);
  if (!flag) return CINE_ERROR_NOT_FOUND;
  const story::Datum number{wire::ValueType::Int,
                            static_cast<double>(self.flags[flag.index].value)};
  return api::copy_out(story::to_value(self.asset.name_of(flag), number), value);
}

int32_t cine_player_flag(const cine_player* player, const char* flag) {
  cine_value value{.size = sizeof value};
  cine_player_variable(player, flag, &value);
  return static_cast<std::int32_t>(story::convert(wire::ValueType::Int, value.number));
}

cine_status cine_player_answer(cine_player* player, cine_token token, const char* flag,
                               int32_t value) {
  if (player == nullptr || flag == nullptr) return CINE_ERROR_ARGUMENT;
  return answer(player, token, flag, {wire::ValueType::Int, static_cast<double>(value)}, true);
}

cine_status cine_player_answer_value(cine_player* player, cine_token token, const char* name,
                                     const cine_value* value) {
  if (player == nullptr || name == nullptr || !api::is_sized(value)) return CINE_ERROR_ARGUMENT;
  const std::optional<story::Datum> given = story::from_value(api::copy_in(value));
  return given ? answer(player, token, name, *given, false) : CINE_ERROR_ARGUMENT;
}

cine_status cine_player_argument(const cine_player* player, uint32_t index, cine_value* value) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  const Player& self = play::current(player);
  if (!self.question.function) return CINE_ERROR_STATE;
  if (index >= self.question.arguments) return CINE_ERROR_NOT_FOUND;
  return api::copy_out(story::to_value(nullptr, self.arguments[index].get()), value);
}

cine_status cine_player_give(cine_player* player, const cine_value* value) {
  if (player == nullptr || !api::is_sized(value)) return CINE_ERROR_ARGUMENT;
  Player& self = play::current(player);
  if (!self.question.function) return CINE_ERROR_STATE;
  const std::optional<story::Datum> given = story::from_value(api::copy_in(value));
  return given && play::give_answer(self, *given) ? CINE_OK : CINE_ERROR_ARGUMENT;
}

cine_status cine_player_function(const cine_player* player, cine_event* event) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  if (!play::current(player).question.function) return CINE_ERROR_STATE;
  cine_event filled;
  play::describe_question(play::current(player), filled);
  return api::copy_out(filled, event);
}

cine_status cine_player_text(const cine_player* player, cine_text_id text, cine_text_info* info) {
  const std::uint32_t slot = slot_of(player, text);
  if (slot == wire::kNone) return player != nullptr ? CINE_ERROR_NOT_FOUND : CINE_ERROR_ARGUMENT;
  const play::ShownText shown(play::current(player), slot);
  const wire::Markup& markup = shown.markup();
  return api::copy_out(
      {0, shown.text(), to_public(markup.tags), markup.spans.count, markup.inserts.count}, info);
}

cine_status cine_player_span(const cine_player* player, cine_text_id text, uint32_t index,
                             cine_span* span) {
  const std::uint32_t slot = slot_of(player, text);
  if (slot == wire::kNone) return player != nullptr ? CINE_ERROR_NOT_FOUND : CINE_ERROR_ARGUMENT;
  const wire::AssetView& asset = play::current(player).asset;
  const play::ShownText shown(play::current(player), slot);
  if (index >= shown.markup().spans.count) return CINE_ERROR_NOT_FOUND;
  const wire::TextSpan row = asset[shown.markup().spans[index]];
  const std::uint32_t start = shown.offset_of(row.first_byte);
  const std::uint32_t end = std::max(shown.offset_of(row.end_byte), start);
  return api::copy_out({0, asset.name(row.name), row.first_char, row.end_char - row.first_char,
                        start, end - start, to_public(row.properties)},
                       span);
}

cine_status cine_player_insert(const cine_player* player, cine_text_id text, uint32_t index,
                               cine_insert* insert) {
  const std::uint32_t slot = slot_of(player, text);
  if (slot == wire::kNone) return player != nullptr ? CINE_ERROR_NOT_FOUND : CINE_ERROR_ARGUMENT;
  const play::ShownText shown(play::current(player), slot);
  if (index >= shown.inserts().size()) return CINE_ERROR_NOT_FOUND;
  const wire::Insert row = play::current(player).asset[shown.markup().inserts[index]];
  return api::copy_out(
      {0, row.is_engine_tag, shown.inserts()[index].start, shown.inserts()[index].size}, insert);
}

cine_status cine_command_word(const char* command, uint32_t index, char* word, size_t capacity) {
  if (command == nullptr || word == nullptr || capacity == 0) return CINE_ERROR_ARGUMENT;
  for (command = story::skip_to_word(command); *command != '\0'; --index) {
    story::TextBuffer buffer(word, capacity - 1);
    command = story::skip_to_word(story::take_word(command, buffer));
    if (index == 0) return CINE_OK;
  }
  *word = '\0';
  return CINE_ERROR_NOT_FOUND;
}

const cine_asset* cine_player_current_asset(const cine_player* player) {
  return player != nullptr ? play::wrap(play::current(player).asset) : nullptr;
}
