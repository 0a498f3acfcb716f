#include "cli/lsp/yarn_outline.hpp"

#include "compiler/base/quoting.hpp"

namespace cine::lsp::yarn {
namespace {

void add_symbols(const std::vector<syntax::yarn::Statement>& statements, const SourceFile& file,
                 std::vector<DocumentSymbol>& symbols) {
  using enum syntax::yarn::Statement::Kind;
  for (const syntax::yarn::Statement& statement : statements) {
    const Span head = statement.kind == Option ? statement.text : statement.name;
    const bool is_listed = statement.kind == Option || statement.kind == Declare ||
                           statement.kind == Enum || statement.kind == Case;
    if (!is_listed || head.size() == 0) {
      add_symbols(statement.body, file, symbols);
      continue;
    }
    DocumentSymbol symbol{
        .name = shortened(file.spelling(head)),
        .span = {statement.span.begin, std::max(statement.end, statement.span.end)},
        .head = head};
    if (statement.kind == Option) symbol.kind = DocumentSymbol::Kind::Event;
    if (statement.kind == Enum) symbol.kind = DocumentSymbol::Kind::Class;
    if (statement.kind != Option && !statement.values.empty())
      symbol.detail = shortened(file.spelling(statement.values[0].span));
    add_symbols(statement.body, file, symbol.children);
    symbols.push_back(std::move(symbol));
  }
}

}  // namespace

std::vector<DocumentSymbol> outline_of(const ParsedScript& parsed) {
  std::vector<DocumentSymbol> symbols;
  for (const syntax::yarn::Node& node : parsed.script.nodes) {
    const Span detail =
        node.subtitle.size() > 0 || node.whens.empty() ? node.subtitle : node.whens.front().span;
    DocumentSymbol& symbol = symbols.emplace_back(DocumentSymbol{
        shortened(parsed.file.spelling(node.title)), shortened(parsed.file.spelling(detail)),
        DocumentSymbol::Kind::Object, node.span, node.title});
    add_symbols(node.body, parsed.file, symbol.children);
  }
  return symbols;
}

}  // namespace cine::lsp::yarn
