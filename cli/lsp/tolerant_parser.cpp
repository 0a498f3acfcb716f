#include "cli/lsp/tolerant_parser.hpp"

#include <array>

#include "compiler/source/limits.hpp"

namespace cine::lsp {
namespace {

using syntax::Node;
using syntax::Shape;

/// Every loop takes a token or ends, and no token is parsed twice.
class TolerantParser {
 public:
  TolerantParser(syntax::Document& document, syntax::Syntax syntax)
      : document_(document), scanner_(document.file->text, syntax) {}

  Node run() {
    scanner_.skip_trivia();
    return scanner_.is_yaml() ? block(-1, 0) : flow_value(-1);
  }

 private:
  /// What is between a pair of brackets, as keys and values in turn.
  struct Entries {
    std::vector<Node> nodes;
    bool has_colon = false;
  };

  Node nothing() const { return {.span = Span::of(scanner_.last_end(), scanner_.last_end())}; }

  Node container(Shape shape, std::size_t begin, std::span<const Node> children) {
    const std::span<const Node> kept = document_.nodes.copy(children);
    return {.first_child = kept.data(),
            .span = Span::of(begin, scanner_.last_end()),
            .child_count = static_cast<std::uint32_t>(kept.size()),
            .shape = shape};
  }

  /// In YAML, brackets that were left open end where the indentation of their block does.
  bool is_flow_over(std::ptrdiff_t indent) const {
    return scanner_.at_end() || scanner_.at_closer() ||
           (scanner_.is_first_on_line() && scanner_.column() <= indent);
  }

  Node flow_value(std::ptrdiff_t indent) {
    if (is_flow_over(indent) || scanner_.at_any(",")) return nothing();
    if (!scanner_.at_container() || closers_.size() >= kMaxDepth) return scanner_.take_scalar(true);
    const std::size_t begin = scanner_.offset();
    const std::string_view name = scanner_.at_opener() ? "" : scanner_.take_scalar(true).text;
    const char opener = scanner_.take_punctuation();
    closers_ += opener == '{' ? '}' : opener == '[' ? ']' : ')';
    Entries entries = flow_entries(opener, indent);
    const char closer = closers_.back();
    closers_.pop_back();
    const bool is_stray = scanner_.at_closer() && !scanner_.at_any(closers_);
    if (scanner_.at_any({&closer, 1}) || is_stray) scanner_.take_punctuation();
    const bool is_map = opener == '{' || (opener == '(' && entries.has_colon);
    Node node = is_map ? container(Shape::Map, begin, entries.nodes)
                       : container(Shape::List, begin, keys_of(entries));
    node.text = name;
    return node;
  }

  static std::vector<Node> keys_of(const Entries& entries) {
    std::vector<Node> keys;
    for (std::size_t at = 0; at < entries.nodes.size(); at += 2) keys.push_back(entries.nodes[at]);
    return keys;
  }

  /// A key in a list, or a container in place of a key, shows that a bracket was left open.
  Entries flow_entries(char opener, std::ptrdiff_t indent) {
    Entries entries;
    while (!is_flow_over(indent)) {
      if (scanner_.at_any(",:")) {
        scanner_.take_punctuation();
        continue;
      }
      const bool is_key = scanner_.at_key(true);
      const bool wants_keys = opener == '{' || entries.has_colon;
      if (opener == '[' ? is_key && !scanner_.is_yaml() : wants_keys && scanner_.at_container())
        break;
      std::array entry{flow_value(indent), Node{}};
      if (is_key) scanner_.take_punctuation();
      entry[1] = is_key && !scanner_.at_key(true) ? flow_value(indent) : nothing();
      // YAML lets a list hold a mapping of one entry without its braces.
      if (is_key && opener == '[') entry[0] = container(Shape::Map, entry[0].span.begin, entry);
      entries.has_colon = entries.has_colon || (is_key && opener != '[');
      entries.nodes.insert(entries.nodes.end(), entry.begin(), entry.end());
    }
    return entries;
  }

  bool is_deeper_than(std::ptrdiff_t indent) const {
    return !scanner_.at_end() && scanner_.column() > indent;
  }

  /// A YAML value that may be a block, inside one whose column is `indent`.
  Node block(std::ptrdiff_t indent, std::size_t depth) {
    if (!is_deeper_than(indent)) return nothing();
    if (depth >= kMaxDepth) return scanner_.take_lines_deeper_than(indent);
    if (scanner_.at_dash()) return block_list(depth);
    return begins_block_map() ? block_map(depth) : line_value(indent);
  }

  /// A block mapping's first key may have no colon yet.
  bool begins_block_map() const {
    if (scanner_.at_key(false)) return true;
    if (scanner_.at_opener()) return false;
    TolerantScanner ahead = scanner_;
    ahead.take_scalar(false);
    return ahead.column() == scanner_.column() && !ahead.at_dash() && ahead.at_key(false);
  }

  Node line_value(std::ptrdiff_t indent) {
    if (scanner_.at_any("|>")) return scanner_.take_lines_deeper_than(indent);
    return scanner_.at_opener() ? flow_value(indent) : scanner_.take_scalar(false);
  }

  /// Skips what is left over in a block, and returns whether another of its entries follows.
  bool continues_at(std::ptrdiff_t column) {
    const bool has_more_on_line = !scanner_.at_end() && !scanner_.is_first_on_line();
    if (has_more_on_line || is_deeper_than(column)) scanner_.take_lines_deeper_than(column);
    return !scanner_.at_end() && scanner_.column() == column;
  }

  Node block_list(std::size_t depth) {
    const std::size_t begin = scanner_.offset();
    const std::ptrdiff_t column = scanner_.column();
    std::vector<Node> items;
    do {
      scanner_.take_punctuation();
      items.push_back(block(column, depth + 1));
    } while (continues_at(column) && scanner_.at_dash());
    return container(Shape::List, begin, items);
  }

  Node block_map(std::size_t depth) {
    const std::size_t begin = scanner_.offset();
    const std::ptrdiff_t column = scanner_.column();
    std::vector<Node> entries;
    do {
      const bool has_colon = scanner_.at_key(false);
      entries.push_back(scanner_.take_scalar(false));
      if (has_colon) scanner_.take_punctuation();
      entries.push_back(has_colon ? block_entry_value(column, depth) : nothing());
    } while (continues_at(column));
    return container(Shape::Map, begin, entries);
  }

  Node block_entry_value(std::ptrdiff_t column, std::size_t depth) {
    if (scanner_.at_end()) return nothing();
    if (!scanner_.is_first_on_line()) return line_value(column);
    // A list may be at the column of its key.
    return block(scanner_.at_dash() ? column - 1 : column, depth + 1);
  }

  syntax::Document& document_;
  TolerantScanner scanner_;
  std::string closers_;  ///< The closing bracket for each one that is open.
};

}  // namespace

syntax::Document parse_tolerantly(const SourceFile& file, syntax::Syntax syntax) {
  syntax::Document document{.file = &file};
  document.root = TolerantParser(document, syntax).run();
  return document;
}

}  // namespace cine::lsp
