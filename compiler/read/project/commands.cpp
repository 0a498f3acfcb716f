#include "compiler/read/project/commands.hpp"

#include "compiler/base/quoting.hpp"

namespace cine::read {
namespace {

constexpr Type kParameters = list_of(types::kText);
constexpr Type kVariableNames = list_of(types::kName);
constexpr auto kCommandFields = std::to_array<Field>({
    {"takes", &kParameters, kOptional,
     "The types of its arguments: `bool`, `int`, `number`, `text`, or a vocabulary such as "
     "`sounds`. "
     "A `?` after one makes it optional, and `...` after the last lets it repeat."},
    {"holds", &types::kDuration, kOptional,
     "The story waits for the game to finish it, for at most this many seconds."},
    {"sets", &kVariableNames, kOptional,
     "The variables that the game may set while the command holds, as in an `Await`."},
});
constexpr Table kCommand{"", "a command", kCommandFields};
constexpr Type kCommandRecord = or_null(record_of(kCommand));

/// Gives the parameter the type or the vocabulary of this name.
void set_parameter_type(Decoder& decoder, std::string_view name, Span span,
                        ir::Parameter& parameter) {
  const auto type_words = wire::words(wire::ValueType{});
  std::vector<std::string_view> known(type_words.begin(), type_words.end());
  for (const ir::VocabularyWords& words : ir::kListedVocabularies) known.push_back(words.plural);
  const auto index = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
  if (index < type_words.size()) {
    parameter.type = static_cast<wire::ValueType>(index);
  } else if (index < known.size()) {
    parameter.vocabulary = static_cast<Vocabulary>(index - type_words.size());
  } else {
    decoder.at(rules::kBadValue, span, "{} is not a type or a vocabulary", quoted(name))
        .suggest(name, known, "types");
  }
}

void add_parameter(Decoder& decoder, const Value& written, ir::Signature& command) {
  std::string_view name = written.text;
  const bool repeats = name.ends_with("...");
  ir::Parameter parameter{.is_optional = repeats || name.ends_with('?')};
  if (parameter.is_optional) name.remove_suffix(repeats ? 3 : 1);
  if (written) set_parameter_type(decoder, name, written.span(), parameter);
  if (command.repeats_last) {
    decoder.at(rules::kBadValue, written.span(), "no argument can follow one that repeats");
  } else if (!parameter.is_optional && command.least() < command.parameters.size()) {
    decoder.at(rules::kBadValue, written.span(),
               "an argument that is needed cannot follow an optional one");
  }
  command.repeats_last = repeats;
  command.parameters.push_back(parameter);
}

void read_sets(Decoder& decoder, const Record& fields, const ir::Declarations& declarations,
               ir::Signature& command) {
  if (fields["sets"] && fields["holds"].is_absent())
    decoder.at(rules::kMissingField, fields["sets"].span(), "`sets` needs `holds`")
        .help("give the most seconds that the story waits for the game's answer");
  for (const syntax::Node& item : fields["sets"].items()) {
    const Value name = decoder.value(item, types::kName, "a variable");
    if (declarations.variables.contains(name.text)) {
      command.sets.push_back(name.text);
    } else if (name && declarations.is_complete) {
      decoder.at(rules::kUnknownTarget, name.span(), "no variable is named {}", quoted(name.text))
          .help("declare it under `variables`, without a `$`");
    }
  }
}

}  // namespace

constexpr Type kCommands = map_of(kCommandRecord);

void read_commands(Decoder& decoder, const Value& commands, ir::Declarations& declarations) {
  if (!commands) return;
  ir::Signatures& signatures = declarations.commands.emplace();
  for (std::size_t entry = 0; entry < commands.entries(); ++entry) {
    const Value name = decoder.key(*commands.node, entry);
    decoder.set_subject(Subject::named("command", name.text));
    ir::Signature& command = signatures[name.text];
    const syntax::Node& written = commands.node->value(entry);
    if (written.is_null()) continue;
    const Record fields = decoder.record(written, kCommand);
    for (const syntax::Node& item : fields["takes"].items())
      add_parameter(decoder, decoder.value(item, types::kText, "a type"), command);
    if (fields["holds"]) command.holds = fields["holds"].seconds();
    read_sets(decoder, fields, declarations, command);
    // One that could not be read takes anything, so that its uses are not blamed too.
    if (!fields.is_valid) command = ir::Signature::unchecked();
  }
  decoder.set_subject({});
}

}  // namespace cine::read
