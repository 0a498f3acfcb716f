#include "cli/lsp/declarations.hpp"

#include "compiler/base/printable.hpp"
#include "compiler/syntax/expression.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::lsp {
namespace {

using wire::ValueType;

constexpr auto kBuiltIns = std::to_array<BuiltInFunction>({
    {"abs(x)", "The number without its sign."},
    {"ceil(x): int", "Rounds up."},
    {"dice(sides): int", "A random whole number from 1 to `sides`."},
    {"floor(x): int", "Rounds down."},
    {"max(a, b)", "The greater of two numbers."},
    {"min(a, b)", "The lesser of two numbers."},
    {"round(x): int", "The nearest whole number."},
});

std::string shown_text(std::string_view text) {
  return code_span(syntax::text_literal(text));
}

std::string number_text(ValueType type, double number) {
  if (type == ValueType::Bool) return number != 0 ? "true" : "false";
  return type == ValueType::Int ? fmt::format("{:.0f}", number)
                                : fmt::format("{}", static_cast<float>(number));
}

}  // namespace

std::string code_span(std::string_view text) {
  const std::string shown = printable(text);
  const auto ticks = static_cast<std::size_t>(std::ranges::count(shown, '`'));
  return fmt::format("{0}{1}{2}{1}{0}", std::string(ticks + 1, '`'), ticks > 0 ? " " : "", shown);
}

const ir::Declarations& declarations_of(const AnnotatedTree& tree) {
  static const ir::Declarations none;
  return tree.project().config ? tree.project().config->declarations : none;
}

const ir::VariableDeclaration* find_variable(const AnnotatedTree& tree, std::string_view name) {
  const auto& variables = declarations_of(tree).variables;
  const auto found = variables.find(name);
  return found != variables.end() ? &found->second : nullptr;
}

std::string type_text(const ir::VariableDeclaration& variable) {
  if (variable.faulty) return "variable";
  const ValueType type = variable.type;
  std::string text(variable.members.empty() ? wire::word_for(type) : "enumeration");
  if (type == ValueType::Bool || type == ValueType::Text) return text;
  if (variable.min > story::lowest_of(type)) text += " from " + number_text(type, variable.min);
  if (variable.max < story::highest_of(type)) text += " up to " + number_text(type, variable.max);
  return text;
}

std::string signature_of(const ir::FunctionDeclaration& function) {
  std::string takes;
  for (const ValueType type : function.takes)
    takes += fmt::format("{}{}", takes.empty() ? "" : ", ", wire::word_for(type));
  return fmt::format("{}({}): {}", function.name, takes, wire::word_for(function.gives));
}

std::optional<BuiltInFunction> find_built_in(std::string_view name) {
  for (const BuiltInFunction& function : kBuiltIns) {
    if (function.signature.substr(0, function.signature.find('(')) == name) return function;
  }
  return {};
}

std::string about_variable(const AnnotatedTree& tree, std::string_view name) {
  const ir::VariableDeclaration* variable = find_variable(tree, name);
  if (variable == nullptr || variable->faulty) return "";
  std::string members;
  for (const std::string_view member : variable->members)
    members += (members.empty() ? " of " : ", ") + shown_text(member);
  const std::string start = variable->type == ValueType::Text
                                ? shown_text(variable->start_text)
                                : code_span(number_text(variable->type, variable->start));
  return fmt::format("{}: {}{}\n\nIt starts as {}, and the {} owns it.", code_span(name),
                     type_text(*variable), members, start, wire::word_for(variable->owner));
}

std::string about_function(const AnnotatedTree& tree, std::string_view name) {
  if (const std::optional<BuiltInFunction> built_in = find_built_in(name))
    return fmt::format("`{}`\n\n{}", built_in->signature, built_in->about);
  const auto& functions = declarations_of(tree).functions;
  const auto found = functions.find(name);
  if (found == functions.end() || found->second.faulty) return "";
  return code_span(signature_of(found->second)) + "\n\nThe game answers it.";
}

}  // namespace cine::lsp
