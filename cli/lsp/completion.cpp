#include "cli/lsp/completion.hpp"

#include "cli/lsp/expressions.hpp"
#include "cli/lsp/suggestions.hpp"
#include "cli/lsp/tolerant_scanner.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/strings.hpp"

// The file is parsed again with a placeholder at the caret. The annotations of the node that holds
// the placeholder say what is expected there.

namespace cine::lsp {
namespace {

using syntax::Syntax;

bool has_caret(std::string_view text) {
  return text.find(kCaret) != kNowhere;
}

bool follows_colon(const AnnotatedTree& tree, const AnnotatedNode& element) {
  const std::string_view before = std::string_view(tree.file().text).substr(0, element.span.begin);
  const std::size_t last = before.find_last_not_of(" \t");
  return last != kNowhere && before[last] == ':';
}

/// A lone word in a record may be its first value or a field's name, so this can give two nodes.
std::vector<AnnotatedNode> nodes_at_caret(const AnnotatedTree& tree) {
  std::vector<AnnotatedNode> found;
  for (const AnnotatedNode& element : tree.nodes()) {
    const bool is_word = element.is_scalar() || element.role == AnnotatedNode::Role::VariantName;
    if (!is_word || !has_caret(tree.file().spelling(element.span))) continue;
    found.push_back(element);
    if (element.role != AnnotatedNode::Role::Value || element.record == nullptr) continue;
    if (operand_at_caret(tree, element)) continue;
    const syntax::Node& record = *element.record->node;
    if (&record == element.node ||
        (record.items().size() == 1 && record.first_child == element.node))
      found.push_back(
          {AnnotatedNode::Role::FieldName, element.node, element.span, {}, {}, {}, element.record});
  }
  return found;
}

std::string escaped(std::string_view text, char quote) {
  std::string inside;
  for (const char letter : text) {
    if (letter == quote || (letter == '\\' && quote == '"')) inside += quote == '"' ? '\\' : quote;
    inside += letter;
  }
  return inside;
}

bool is_plain_in_yaml(std::string_view text) {
  return text.find_first_of(":#,[]{}&*!|>'\"%@`") == kNowhere && trim(text) == text &&
         !same_word(text, "null") && !text.starts_with('-') && text != "~";
}

/// The word that the caret is in, and how to write another in its place.
class CaretWord {
 public:
  CaretWord(const AnnotatedTree& tree, const AnnotatedNode& element)
      : tree_(tree), element_(element), span_(element.span) {
    const std::string_view spelt = tree.file().spelling(span_);
    if (spelt.starts_with('"') || spelt.starts_with('\'')) {
      quote_ = spelt.front();
      is_closed_ = spelt.ends_with(quote_);
      span_ = Span::of(span_.begin + 1, span_.end - (is_closed_ ? 1 : 0));
    }
    const std::optional<CaretOperand> operand = operand_at_caret(tree, element);
    is_operand_ = operand.has_value();
    if (operand) span_ = operand->span;
  }

  /// The span to replace, in the text without the placeholder.
  Span replaced() const { return {span_.begin, span_.end - 1}; }

  std::string insertion(const Suggestion& suggestion) const {
    std::string text = spelling(suggestion);
    const bool ends_here = quote_ == 0 || !is_closed_;
    if (!ends_here || is_followed_by(":(")) return text;
    return is_key(suggestion) ? text + ": " : text;
  }

 private:
  /// Outside RON, a variant's name is the key of its fields.
  bool is_key(const Suggestion& suggestion) const {
    if (suggestion.kind != Suggestion::Kind::Variant)
      return suggestion.kind == Suggestion::Kind::Field;
    if (tree_.syntax() == Syntax::Json) return element_.node->is_container();
    return tree_.syntax() == Syntax::Yaml && !follows_colon(tree_, element_);
  }

  bool is_followed_by(std::string_view marks) const {
    const std::string& text = tree_.file().text;
    const std::size_t next = text.find_first_not_of(" \t", element_.span.end);
    return next != kNowhere && marks.find(text[next]) != kNowhere;
  }

  std::string spelling(const Suggestion& suggestion) const {
    const std::string& label = suggestion.label;
    if (quote_ != 0) {
      const bool goes_on = is_closed_ || suggestion.kind == Suggestion::Kind::Folder ||
                           is_marked_text(tree_, element_);
      return escaped(label, quote_) + (goes_on ? "" : std::string(1, quote_));
    }
    return needs_quotes(suggestion) ? '"' + escaped(label, '"') + '"' : label;
  }

  bool needs_quotes(const Suggestion& suggestion) const {
    using Kind = Suggestion::Kind;
    const bool is_id = element_.type != nullptr && element_.type->form == schema::Form::Id;
    if (suggestion.kind == Kind::Keyword || (is_id && is_numbered(suggestion.label))) return false;
    if (is_operand_ && span_.begin != element_.span.begin) return false;
    if (tree_.syntax() == Syntax::Json) return true;
    if (tree_.syntax() == Syntax::Yaml) return !is_plain_in_yaml(suggestion.label);
    const bool is_identifier = suggestion.kind == Kind::Field || suggestion.kind == Kind::Variant ||
                               suggestion.kind == Kind::Word;
    return is_operand_ || !is_identifier;
  }

  const AnnotatedTree& tree_;
  const AnnotatedNode& element_;
  Span span_;
  char quote_ = 0;
  bool is_closed_ = false;
  bool is_operand_ = false;  ///< The word is a part of an expression.
};

/// RON has no `-` in an identifier, and such fields have another spelling.
void respell_for_ron(Suggestion& suggestion) {
  if (suggestion.kind == Suggestion::Kind::Field) std::ranges::replace(suggestion.label, '-', '_');
}

/// Whether there is nowhere to write a field yet: a record needs its bracket, or in YAML a new
/// line.
bool lacks_a_record(const AnnotatedTree& tree, const AnnotatedNode& element) {
  if (element.role != AnnotatedNode::Role::FieldName || element.record->node->is_container())
    return false;
  return tree.syntax() != Syntax::Yaml || follows_colon(tree, element);
}

}  // namespace

Completion complete(Workspace& workspace, const AnnotatedTree& tree, std::size_t offset) {
  SourceFile marked = tree.file();
  if (offset > marked.text.size() || has_caret(marked.text)) return {};
  marked.text.insert(offset, 1, kCaret);
  const AnnotatedTree at_caret(marked, tree.kind(), tree.project());
  Completion completion;
  for (const AnnotatedNode& element : nodes_at_caret(at_caret)) {
    if (element.node->shape == syntax::Shape::Other || lacks_a_record(at_caret, element)) continue;
    const CaretWord word(at_caret, element);
    completion.replaced = word.replaced();
    const std::string_view typed = marked.spelling(Span::of(completion.replaced.begin, offset));
    for (Suggestion& suggestion : suggestions_for(workspace, at_caret, element, typed)) {
      if (tree.syntax() == Syntax::Ron) respell_for_ron(suggestion);
      suggestion.insertion = word.insertion(suggestion);
      completion.suggestions.push_back(std::move(suggestion));
    }
  }
  return completion;
}

}  // namespace cine::lsp
