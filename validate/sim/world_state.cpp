#include "validate/sim/world_state.hpp"

#include <charconv>
#include <fmt/core.h>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::sim {

std::pair<std::string, std::int32_t> parse_flag(std::string_view setting) {
  const std::size_t equals = setting.rfind('=');
  const std::string name = compose(repair_utf8(setting.substr(0, equals)));
  const std::string_view word =
      equals == std::string_view::npos ? "true" : setting.substr(equals + 1);
  if (same_word(word, "true") || same_word(word, "false"))
    return {name, same_word(word, "true") ? 1 : 0};
  std::int32_t value = 0;
  const std::from_chars_result result =
      std::from_chars(word.data(), word.data() + word.size(), value);
  if (result.ec == std::errc{} && result.ptr == word.data() + word.size()) return {name, value};
  throw Failure(
      Status::WrongCall,
      fmt::format("in {}, the value must be `true`, `false` or a whole number", quoted(setting)));
}

WorldState::WorldState(const PlayInputs& inputs)
    : walks(inputs.walks), choices(inputs.choices.begin(), inputs.choices.end()) {
  for (const std::string& setting : inputs.flags) {
    const auto [name, value] = parse_flag(setting);
    flags[name] = value;
  }
  for (const std::string& setting : inputs.answers) {
    const auto [name, value] = parse_flag(setting);
    answers[name].push_back(value);
  }
}

std::int32_t WorldState::flag(std::string_view name) const {
  const auto found = flags.find(name);
  return found != flags.end() ? found->second : 0;
}

}  // namespace cine::sim
