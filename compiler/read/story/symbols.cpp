#include "compiler/read/story/symbols.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::read {

std::span<const std::string_view> built_in_functions() {
  static constexpr auto kNames =
      wire::spellings("abs", "ceil", "dice", "floor", "max", "min", "round");
  return kNames;
}

std::string_view Symbols::composed(std::string_view name) {
  return is_ascii(name) ? name : builder_.keep(compose(name));
}

bool Symbols::is_flag(std::string_view name) const {
  const ir::Declarations* declared = environment_.declarations;
  if (declared == nullptr) return true;
  if (!declared->has_variables) return declared->is_complete;
  return !declared->variables.contains(compose(name)) && environment_.is_listed_flag(name);
}

Symbol Symbols::resolve(std::string_view name, const Place& place, const NameAdvice& advice) {
  name = composed(name);
  if (is_flag(name)) return {.flag = builder_.flag(name)};
  const ir::Declarations& declared = *environment_.declarations;
  const auto found = declared.variables.find(name);
  if (found == declared.variables.end()) {
    if (declared.is_complete) report_unknown(name, place, advice);
    return {};
  }
  if (found->second.faulty) return {};
  return {.declaration = &found->second, .variable = builder_.variable(found->second)};
}

/// Help for an unknown name that is no mere misspelling; empty for any other.
std::string Symbols::explain_unknown(std::string_view name) const {
  const ir::Declarations& declared = *environment_.declarations;
  if (declared.functions.contains(name))
    return fmt::format("it is a function: write `{}(…)`", name);
  if (same_word(name, "true") || same_word(name, "false")) return "write it in lower case";
  const std::size_t sign = name.find_first_of("-/");
  const std::string_view first = name.substr(0, sign);
  if (sign == kNowhere || !(declared.variables.contains(first) || is_flag(first))) return "";
  return fmt::format("a `{}` inside a name is part of it; put spaces around it to calculate",
                     name[sign]);
}

void Symbols::report_unknown(std::string_view name, const Place& place, const NameAdvice& advice) {
  if (known_names_.empty()) {
    for (const auto& [known, declaration] : environment_.declarations->variables)
      known_names_.push_back(known);
    std::ranges::copy(environment_.listed_flags, std::back_inserter(known_names_));
  }
  Reporter::Builder fault = builder_.report().at(rules::kUnknownTarget, place,
                                                 "no variable or flag is named {}", quoted(name));
  const std::string cause = advice.is_certain ? advice.text : explain_unknown(name);
  if (!cause.empty()) {
    fault.help("{}", cause);
    return;
  }
  if (fault.suggest(name, known_names_, "variables and flags").guessed()) return;
  if (advice.text.empty()) {
    fault.also("declare it in cine.yaml, under `variables` or `names.flags`");
  } else {
    fault.help("{}", advice.text);
  }
}

Symbol Symbols::for_reading(std::string_view name, const Place& place, const NameAdvice& advice) {
  const Symbol symbol = resolve(name, place, advice);
  if (symbol.flag) {
    std::optional<Place>& first_read = builder_.asset.flags[symbol.flag].first_read;
    if (!first_read) first_read = place;
  }
  return symbol;
}

Symbol Symbols::for_writing(std::string_view name, const Place& place) {
  const Symbol symbol = resolve(name, place, {});
  if (symbol.flag) builder_.asset.flags[symbol.flag].is_set = true;
  return symbol;
}

std::optional<std::size_t> Symbols::find_member(const ir::VariableDeclaration& enumeration,
                                                std::string_view text) {
  std::map<std::string_view, std::size_t>& places = members_[&enumeration];
  if (places.empty()) {
    for (const std::string_view member : enumeration.members) places.emplace(member, places.size());
  }
  const auto found = places.find(composed(text));
  return found != places.end() ? std::optional(found->second) : std::nullopt;
}

const ir::FunctionDeclaration* Symbols::function(std::string_view name, const Place& place) {
  const ir::Declarations* declared = environment_.declarations;
  if (declared != nullptr) {
    const auto found = declared->functions.find(composed(name));
    if (found != declared->functions.end()) return found->second.faulty ? nullptr : &found->second;
    if (!declared->is_complete) return nullptr;
  }
  if (known_functions_.empty()) {
    std::ranges::copy(built_in_functions(), std::back_inserter(known_functions_));
    if (declared != nullptr) {
      for (const auto& [known, declaration] : declared->functions)
        known_functions_.push_back(known);
    }
  }
  Reporter::Builder fault =
      builder_.report().at(rules::kUnknownTarget, place, "no function is named {}", quoted(name));
  if (!fault.suggest(name, known_functions_, "functions").guessed())
    fault.also("declare one of the game's under `functions` in cine.yaml");
  return nullptr;
}

}  // namespace cine::read
