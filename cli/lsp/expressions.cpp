#include "cli/lsp/expressions.hpp"

#include "cli/lsp/tolerant_scanner.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/markup.hpp"
#include "compiler/syntax/scalar_text.hpp"

namespace cine::lsp {
namespace {

using syntax::NameInExpression;
using NamesInText = std::vector<NameInExpression>;

bool is_value_of_type(const AnnotatedNode& element, const schema::Type& type) {
  return element.role == AnnotatedNode::Role::Value && element.type == &type && element.is_scalar();
}

/// An `at_text` may be copied from its line with the markup.
bool is_copied_phrase(const AnnotatedNode& element) {
  if (element.role != AnnotatedNode::Role::Value || !element.in_field("at_text")) return false;
  const std::string_view line = element.record->sibling_text("text");
  const std::size_t at = line.find(element.node->text);
  return element.is_scalar() && at != kNowhere && !line.substr(0, at).ends_with('\\');
}

void collect_names(const syntax::ExpressionNode& node, NamesInText& names) {
  const bool is_call = node.kind == syntax::ExpressionNode::Kind::Call;
  if (is_call || node.kind == syntax::ExpressionNode::Kind::Name)
    names.push_back({node.word, is_call});
  for (const syntax::ExpressionNode& operand : node.operands) collect_names(operand, names);
}

/// What follows each `{` that is not escaped, up to its `}` or else the end. It is for a text that
/// the markup parser refuses.
std::vector<std::string_view> braced_parts(std::string_view text) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const char letter = text.front();
    text.remove_prefix(letter == '\\' && text.size() > 1 ? 2 : 1);
    if (letter != '{') continue;
    const char* begin = text.data();
    std::string_view token;
    do {
      token = syntax::take_expression_token(text);
    } while (!token.empty() && token != "}" && token != "{");
    parts.emplace_back(begin, token.data());
    text = {token.data(), token.size() + text.size()};
  }
  return parts;
}

NamesInText names_in_markup(std::string_view text) {
  NamesInText names;
  try {
    for (const syntax::MarkupPiece& piece : syntax::parse_markup(text, {.has_markup = true})) {
      collect_names(piece.value, names);
      for (const syntax::MarkerProperty& property : piece.properties) {
        for (const syntax::TextPart& part : property.parts) collect_names(part.value, names);
      }
    }
  } catch (const syntax::SyntaxError&) {
    for (const std::string_view part : braced_parts(text))
      std::ranges::copy(syntax::names_in_expression(part), std::back_inserter(names));
  }
  return names;
}

std::vector<std::string_view> tokens_of(std::string_view expression) {
  std::vector<std::string_view> tokens;
  for (std::string_view token; !(token = syntax::take_expression_token(expression)).empty();)
    tokens.push_back(token);
  return tokens;
}

/// The tokens of the expression that the text ends in; none if it ends outside any.
std::vector<std::string_view> last_tokens(std::string_view text, bool is_whole_expression) {
  if (is_whole_expression) return tokens_of(text);
  const std::vector<std::string_view> parts = braced_parts(text);
  if (parts.empty() || parts.back().data() + parts.back().size() != text.data() + text.size())
    return {};
  return tokens_of(parts.back());
}

std::string name_beside_last(std::span<const std::string_view> tokens,
                             const AnnotatedNode& element) {
  if (tokens.size() == 1 && element.type == &read::dialogue::kExpression)
    return compose(element.sibling_text("key"));
  const bool is_compared =
      tokens.size() >= 3 && tokens[tokens.size() - 2].find_first_not_of("<>=!") == kNowhere;
  return is_compared ? compose(tokens[tokens.size() - 3]) : "";
}

}  // namespace

bool is_expression(const AnnotatedNode& element) {
  return is_value_of_type(element, read::dialogue::kCondition) ||
         is_value_of_type(element, read::dialogue::kExpression);
}

bool is_marked_text(const AnnotatedTree& tree, const AnnotatedNode& element) {
  if (!is_value_of_type(element, read::dialogue::kShownText) && !is_copied_phrase(element))
    return false;
  const syntax::Node* own = tree.nodes().front().node->find("markup");
  const read::ProjectConfig* config = tree.project().config.get();
  const std::optional<bool> is_on = own != nullptr ? schema::as_flag(*own) : std::nullopt;
  return is_on.value_or(config != nullptr && config->has_markup);
}

std::vector<WrittenName> names_in(const AnnotatedTree& tree, const AnnotatedNode& element) {
  const syntax::ScalarText scalar(tree.file(), element.span);
  const NamesInText found = is_expression(element) ? syntax::names_in_expression(scalar.text())
                                                   : names_in_markup(scalar.text());
  std::vector<WrittenName> names;
  names.reserve(found.size());
  for (const auto& [name, is_function] : found)
    names.push_back({compose(name), is_function, scalar.span_of(name)});
  return names;
}

std::optional<CaretOperand> operand_at_caret(const AnnotatedTree& tree,
                                             const AnnotatedNode& element) {
  if (!is_expression(element) && !is_marked_text(tree, element)) return {};
  const syntax::ScalarText scalar(tree.file(), element.span);
  const std::size_t caret = scalar.text().find(kCaret);
  if (caret == kNowhere) return {};
  // With a letter for the placeholder, the caret is always inside a token.
  std::string spelt(scalar.text());
  spelt[caret] = 'a';
  const std::vector<std::string_view> tokens =
      last_tokens(std::string_view(spelt).substr(0, caret + 1), is_expression(element));
  if (tokens.empty()) return {};

  const char first = tokens.back().front();
  const bool is_quoted = first == '\'' || first == '"';
  const std::size_t begin = caret + 1 - tokens.back().size();
  std::string_view rest = std::string_view(spelt).substr(caret);
  std::size_t end = caret + syntax::take_expression_token(rest).size();
  if (is_quoted && rest.starts_with(first)) ++end;
  return CaretOperand{scalar.span_of(scalar.text().substr(begin, end - begin)), is_quoted,
                      name_beside_last(tokens, element)};
}

}  // namespace cine::lsp
