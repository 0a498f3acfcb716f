#include "compiler/read/yarn/symbols.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/syntax/yarn/cursor.hpp"

namespace cine::read::yarn {
namespace {

bool is_known(const Variable& variable) {
  return variable.declaration != nullptr || variable.shared != nullptr ||
         (variable.is_read && !variable.sets.empty());
}

}  // namespace

bool Variable::is_smart() const {
  if (declaration == nullptr) return false;
  const ExpressionNode& value = declaration->values[0];
  return value.kind != ExpressionNode::Kind::Member && !literal_of(value);
}

bool Variable::is_the_games() const {
  if (shared != nullptr) return shared->owner == wire::Owner::Game;
  return declaration == nullptr && sets.empty();
}

Symbols::Symbols(const Source& source) : source_(source) {
  for (const syntax::yarn::Node& node : source.script.nodes) {
    syntax::yarn::for_each_statement(node.body, [&](const Statement& statement) {
      if (statement.kind == Statement::Kind::Declare) declare(statement);
      if (statement.kind == Statement::Kind::Set) add(statement.name).sets.push_back(&statement);
    });
    syntax::yarn::for_each_expression(node, [&](const ExpressionNode& part) {
      if (part.kind == ExpressionNode::Kind::Name) add(part.span).is_read = true;
    });
  }
}

void Symbols::warn_of_undeclared() const {
  std::vector<std::string_view> known;
  for (const Variable& variable : variables_) {
    if (is_known(variable)) known.push_back(variable.name);
  }
  SpellingIndex spellings(known);
  for (const Variable& variable : variables_) {
    if (!is_known(variable)) warn_if_misspelt(variable, spellings.candidates(variable.name));
  }
}

void Symbols::warn_of_missing_braces(const Statement& line) const {
  const std::string_view text = source_[line.text];
  if (text.find('{') != kNowhere) return;
  for (std::size_t at = text.find('$'); at != kNowhere; at = text.find('$', at + 1)) {
    const std::string_view name =
        text.substr(at, 1 + syntax::yarn::identifier_size(text.substr(at + 1)));
    if (find(name) == nullptr) continue;
    const std::size_t begin = line.text.begin + at;
    source_
        .warn(rules::kBadMarkup, Span::of(begin, begin + name.size()),
              "the player sees the name of this variable, and not its value")
        .help("put it in braces, as in `{{{}}}`", name);
  }
}

Variable& Symbols::add(Span name) {
  const StringIndex::Added added = index_.add(source_[name]);
  if (added.is_new) variables_.push_back({source_[name], name});
  Variable& variable = variables_[added.number];
  if (name.begin < variable.first_use.begin) variable.first_use = name;
  if (const ir::Declarations* project = source_.environment.declarations;
      added.is_new && project != nullptr) {
    const auto shared = project->variables.find(compose(variable.name.substr(1)));
    if (shared != project->variables.end() && !shared->second.faulty)
      variable.shared = &shared->second;
  }
  return variable;
}

void Symbols::declare(const Statement& declaration) {
  Variable& variable = add(declaration.name);
  if (variable.declaration == nullptr) {
    variable.declaration = &declaration;
    return;
  }
  source_.at(rules::kDuplicateId, declaration.name, "{} is declared twice", quoted(variable.name))
      .note(variable.declaration->name, "this is the first time")
      .help("to change its value here, use `<<set>>`");
}

void Symbols::warn_if_misspelt(const Variable& variable,
                               std::span<const std::string_view> known) const {
  const ir::Declarations* project = source_.environment.declarations;
  if (project != nullptr && !project->is_complete) return;
  const std::optional<Guess> meant = guess(variable.name, known);
  // Names that differ in a digit are usually a series.
  if (!variable.is_read && (!meant || std::ranges::any_of(variable.name, is_digit))) return;
  Reporter::Builder finding =
      source_.at(rules::kUndeclaredVariable, variable.first_use, "{} is {}", quoted(variable.name),
                 variable.is_read ? "read, but is never declared or set"
                                  : "set, but is never declared or read");
  if (meant) {
    finding.help("did you mean {}? If not, declare it", quoted(meant->name));
  } else {
    finding.help("declare it; if the game sets it, do so in cine.yaml with `owner: game`");
  }
}

std::optional<Literal> Symbols::constant_of(const ExpressionNode& expression,
                                            const Types& types) const {
  if (expression.kind != ExpressionNode::Kind::Member) return literal_of(expression);
  const auto type = case_types.find(expression.span.begin);
  if (type == case_types.end()) return {};
  return types.enumeration(type->second)->cases.at(expression.text);
}

}  // namespace cine::read::yarn
