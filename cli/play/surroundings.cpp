#include "cli/play/surroundings.hpp"

#include <charconv>
#include <fmt/core.h>

#include "cli/support/failure.hpp"
#include "compiler/source/spelling.hpp"
#include "compiler/source/unicode.hpp"

namespace cine::cli {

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

Surroundings::Surroundings(const PlayOptions& options)
    : walks(options.walks), choices(options.choices.begin(), options.choices.end()) {
  for (const std::string& setting : options.flags) {
    const auto [name, value] = parse_flag(setting);
    flags[name] = value;
  }
  for (const std::string& setting : options.answers) {
    const auto [name, value] = parse_flag(setting);
    answers[name].push_back(value);
  }
}

std::int32_t Surroundings::flag(std::string_view name) const {
  const auto found = flags.find(name);
  return found != flags.end() ? found->second : 0;
}

}  // namespace cine::cli
