#include "compiler/read/yarn/commands.hpp"

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/yarn/directions.hpp"
#include "compiler/syntax/yarn/scanner.hpp"

namespace cine::read::yarn {
namespace {

std::optional<double> number_in(const Word& word) {
  return word.has_values ? std::nullopt : read_finite_number(word.text);
}

/// A text that is put into a command may spell anything, so only other values can be judged.
bool may_serve_as(const Word& word, wire::ValueType type) {
  if (type == wire::ValueType::Text) return true;
  if (word.has_values)
    return !word.value_type || word.value_type == wire::ValueType::Text ||
           type_of(*word.value_type) == type_of(type);
  if (type == wire::ValueType::Bool)
    return same_word(word.text, "true") || same_word(word.text, "false");
  const std::optional<double> number = number_in(word);
  return number && (type == wire::ValueType::Number || is_whole(*number));
}

}  // namespace

Commands::Commands(Expressions& expressions, Lines& lines)
    : expressions_(expressions), lines_(lines), source_(expressions.scripts) {
  const Environment& environment = source_.environment;
  if (environment.declarations != nullptr && environment.declarations->commands)
    listed_ = &*environment.declarations->commands;
  if (environment.definitions != nullptr && environment.definitions->is_given)
    defined_ = &environment.definitions->commands;
  for (const ir::Signatures* signatures : {listed_, defined_}) {
    if (signatures == nullptr) continue;
    for (const auto& [name, signature] : *signatures) names_.push_back(name);
  }
  names_.insert(names_.end(), {"wait", "cutscene"});
}

const ir::Signature* Commands::find(std::string_view name) const {
  for (const ir::Signatures* signatures : {listed_, defined_}) {
    if (signatures != nullptr && signatures->contains(name)) return &signatures->at(name);
  }
  return nullptr;
}

/// Returns none for a wait that is left to the game.
std::optional<wire::Pause> Commands::read_wait(std::span<const Word> words,
                                               const Place& place) const {
  const std::optional<double> seconds = words.size() == 2 ? number_in(words[1]) : std::nullopt;
  if (seconds && *seconds >= 0 && *seconds <= to_seconds(kMaxWritten))
    return wire::Pause{from_seconds(*seconds)};
  if (find("wait") == nullptr && (words.size() != 2 || !words[1].has_values))
    source_
        .warn(rules::kBadValue, place.span, "this does not wait, as it gives no number of seconds")
        .help("write it as `<<wait 1.5>>`");
  return {};
}

/// A game may have a command such as `sit` or `calm`, so the rest must look like the keyword's too.
bool Commands::warn_if_like_a_keyword(std::span<const Word> words) const {
  const bool has_variable = words.size() > 1 && source_[words[1].span].starts_with('$');
  const bool has_title = words.size() == 2 && expressions_.titles.find(words[1].text);
  const std::optional<Guess> meant = guess(words[0].text, syntax::yarn::keywords());
  if (!meant || meant->name == words[0].text) return false;
  const bool is_alike = same_word(meant->name, words[0].text) || has_variable ||
                        (has_title && (meant->name == "jump" || meant->name == "detour")) ||
                        (words.size() == 1 && meant->name.size() > 4);
  if (is_alike)
    source_
        .at(rules::kMisplacedCommand, words[0].span,
            "{} is not one of Yarn's keywords, so this is a command for the game",
            quoted(words[0].text))
        .help("did you mean {}?", quoted(meant->name));
  return is_alike;
}

/// Definitions often lack the commands that a game adds while it runs, so only cine.yaml makes a
/// name that is like no other an error.
void Commands::report_unknown(const Word& name) {
  if (undeclared_.contains(name.text)) return;
  Reporter::Builder fault =
      source_.at(rules::kUnknownTarget, name.span, "no command is named {}", quoted(name.text));
  fault.adjustable().suggest(name.text, names_, "commands");
  if (fault.guessed()) return;
  undeclared_.insert(name.text);
  fault.help("if the game has it, declare it under `commands` in cine.yaml");
  if (listed_ == nullptr) fault.as(Severity::Warning);
}

void Commands::check_argument(const Word& word, const ir::Parameter& parameter,
                              const Place& place) {
  if (parameter.vocabulary != ir::Vocabulary::None && !word.has_values)
    expressions_.builder().asset.references.push_back(
        {parameter.vocabulary, word.text, place.with(word.span)});
  if (!parameter.type || may_serve_as(word, *parameter.type) ||
      (!word.has_values && word.text == parameter.flag_word))
    return;
  Reporter::Builder fault =
      source_.at(rules::kTypeMismatch, word.span, "this argument must be {}, not {}",
                 with_article(*parameter.type), quoted(source_[word.span]));
  fault.adjustable();
  if (word.text.starts_with('$')) fault.help("put a variable in braces, as in `{{{}}}`", word.text);
}

void Commands::check_arguments(std::span<const Word> words, const ir::Signature& signature,
                               const Place& place) {
  const std::span<const Word> arguments = words.subspan(1);
  const std::size_t most = signature.parameters.size();
  const bool is_too_few = arguments.size() < signature.least();
  const auto may_be_several = [](const Word& word) {
    return word.value_type == wire::ValueType::Text;
  };
  if (is_too_few ? std::ranges::none_of(arguments, may_be_several)
                 : arguments.size() > most && !signature.repeats_last) {
    const bool is_exact = signature.least() == most;
    source_
        .at(rules::kTypeMismatch, place.span, "{} takes {}{}, not {}", quoted(words[0].text),
            is_exact ? "" : std::string_view(is_too_few ? "at least " : "at most "),
            counted(is_too_few ? signature.least() : most, "argument"), arguments.size())
        .adjustable()
        .help("{}", is_too_few ? "" : "put an argument that has spaces in double quotes");
    return;
  }
  for (std::size_t index = 0; index < arguments.size(); ++index)
    check_argument(arguments[index], *signature.parameter_at(index), place);
}

wire::Await Commands::await_for(std::string_view name, const ir::Signature& signature) {
  ir::AssetBuilder& builder = expressions_.builder();
  const std::uint32_t first = builder.asset.values.size();
  for (const std::string_view variable : signature.sets) {
    builder.variable(source_.environment.declarations->variables.at(variable));
    builder.asset.values.add(
        {.kind = wire::ValueKind::Text, .text = builder.asset.add_name(variable)});
  }
  return {builder.asset.add_name(builder.keep(name)), signature.holds,
          builder.asset.values.since(first)};
}

Commands::Actions Commands::read(const Statement& command, const Place& place) {
  const CommandText text = compile_command_text(command, expressions_);
  if (text.faulty) return {};
  const std::span<const Word> words = text.words;
  if (words.empty()) {
    source_.at(rules::kSyntax, place.span, "this command is empty")
        .help("give it a name, or remove it");
    return {};
  }
  const std::string_view name = words[0].has_values ? "" : words[0].text;
  const ir::Signature* signature = find(name);
  if (name.starts_with(kDirectionPrefix) || (name == "cutscene" && signature == nullptr))
    return {read_direction(words, place, expressions_, lines_)};
  if (name == "wait") {
    if (const std::optional<wire::Pause> pause = read_wait(words, place)) return {*pause};
  } else if (signature == nullptr && !name.empty()) {
    const bool is_checked = listed_ != nullptr || defined_ != nullptr;
    if ((listed_ != nullptr || !warn_if_like_a_keyword(words)) && is_checked)
      report_unknown(words[0]);
  }
  const wire::Name written = expressions_.builder().asset.add_name(source_[command.text]);
  if (signature == nullptr) return {wire::Command{written, text.built.id, kNoTime}};
  check_arguments(words, *signature, place);
  if (signature->sets.empty()) return {wire::Command{written, text.built.id, signature->holds}};
  return {wire::Command{written, text.built.id, kNoTime}, await_for(name, *signature)};
}

}  // namespace cine::read::yarn
