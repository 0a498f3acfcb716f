#include "validate/sim/world_state.hpp"

#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::sim {
namespace {

using Setting = std::pair<std::string, StoryValue>;

std::string_view word_after(std::string_view setting, std::size_t equals) {
  return equals == std::string_view::npos ? "true" : setting.substr(equals + 1);
}

/// A flag's name may hold `=`, and its value cannot.
Setting parse_flag(std::string_view setting) {
  const std::size_t equals = setting.rfind('=');
  const std::string_view word = word_after(setting, equals);
  std::optional<StoryValue> value = parse_value(wire::ValueType::Bool, word);
  if (!value) value = parse_value(wire::ValueType::Int, word);
  if (!value) throw_wrong_value(setting, "`true`, `false` or a whole number");
  return {name_from_bytes(setting.substr(0, equals)), as_cine_value(*value).number};
}

std::string describe_members(std::string_view members) {
  std::vector<std::string_view> all;
  while (!members.empty()) all.push_back(take_until(members, '\n'));
  return quoted_list(all);
}

/// A number beyond the variable's range stops at its end, as any write does.
Setting parse_setting(std::string_view setting, const Variables& variables) {
  const std::size_t equals = setting.find('=');
  const std::string name = name_from_bytes(setting.substr(0, equals));
  const story::Declaration* declared = variables.find(name);
  if (declared == nullptr) return parse_flag(setting);
  const wire::ValueType type = declared->start.type;
  const bool lacks_value = equals == std::string_view::npos && type != wire::ValueType::Bool;
  const std::optional<StoryValue> value = parse_value(type, word_after(setting, equals));
  const std::optional<story::Datum> accepted =
      value && !lacks_value ? declared->accept(as_datum(*value)) : std::nullopt;
  if (!accepted) {
    throw_wrong_value(setting, declared->members != nullptr ? describe_members(declared->members)
                                                            : std::string(describe_type(type)));
  }
  return {name, copy_of(*accepted)};
}

}  // namespace

WorldState::WorldState(const PlayInputs& inputs)
    : walks(inputs.walks),
      stops_at_silent_laps(inputs.stops_at_silent_laps),
      functions(inputs.functions),
      choices(inputs.choices.begin(), inputs.choices.end()),
      set(inputs.set),
      unapplied_(inputs) {}

void WorldState::prepare_for(const cine_asset* asset) {
  variables.declare(asset);
  functions.check(asset);
  apply_inputs();
}

Setting WorldState::apply_setting(std::string_view setting) {
  Setting parsed = parse_setting(setting, variables);
  variables.set(parsed.first, parsed.second);
  return parsed;
}

void WorldState::apply_inputs() {
  const std::optional<PlayInputs> inputs = std::exchange(unapplied_, std::nullopt);
  if (!inputs) return;
  if (inputs->seed) variables.set_seed(*inputs->seed);
  for (const std::string& setting : inputs->flags) apply_setting(setting);
  for (const std::string& setting : inputs->answers) {
    const auto [name, value] = parse_setting(setting, variables);
    answers[name].push_back(value);
  }
}

}  // namespace cine::sim
