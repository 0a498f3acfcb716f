#include "compiler/read/suppressions.hpp"

#include <algorithm>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::read {
namespace {

using syntax::Node;

/// The end of the largest thing that begins within `line`, or the end of the line. A YAML block
/// begins where its first item does, so the item is taken, not the whole block.
std::uint32_t reach_of(const Node& node, Span line, std::string_view text) {
  std::uint32_t end = line.end;
  const std::span<const Node> children = node.children();
  const auto* child = std::to_address(std::ranges::partition_point(
      children, [&](const Node& each) { return each.span.end <= line.begin; }));
  for (; child != children.data() + children.size() && child->span.begin < line.end; ++child) {
    const bool is_block = child->is_container() && text[child->span.end - 1] != ')' &&
                          std::string_view("[{").find(text[child->span.begin]) == kNowhere;
    const bool is_item = node.shape == syntax::Shape::List;
    const bool whole = child->span.begin >= line.begin && (!is_block || is_item);
    end = std::max(end, whole ? child->span.end : reach_of(*child, line, text));
    const bool is_key = node.shape == syntax::Shape::Map && (child - children.data()) % 2 == 0;
    if (is_key && child->span.begin >= line.begin) end = std::max(end, child[1].span.end);
  }
  return end;
}

/// The line that a comment is about: its own, or else the next that is no comment.
Span line_meant_by(std::string_view text, std::span<const Span> comments, std::size_t comment) {
  const Span span = comments[comment];
  std::size_t begin = syntax::line_start(text, span.begin);
  if (trim(text.substr(begin, span.begin - begin)).empty()) {
    begin = span.end;
    for (++comment;; begin = comments[comment++].end) {
      begin = std::min(text.find_first_not_of(" \t\r\n", begin), text.size());
      if (comment == comments.size() || comments[comment].begin != begin) break;
    }
  }
  return Span::of(begin, syntax::line_end(text, begin));
}

/// Takes `word` from the front of `rest`, after any spaces.
bool take(std::string_view& rest, std::string_view word) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  if (!rest.starts_with(word)) return false;
  rest.remove_prefix(word.size());
  return true;
}

}  // namespace

void add_comment_suppressions(const syntax::Document& document,
                              std::vector<ir::Suppression>& suppressions) {
  add_comment_suppressions(
      *document.file, document.comments,
      [&](Span line) { return reach_of(document.root, line, document.file->text); }, suppressions);
}

void add_comment_suppressions(const SourceFile& file, std::span<const Span> comments,
                              const std::function<std::uint32_t(Span line)>& reach_of,
                              std::vector<ir::Suppression>& suppressions) {
  const std::string_view text = file.text;
  for (std::size_t comment = 0; comment < comments.size(); ++comment) {
    std::string_view rest = file.spelling(comments[comment]);
    rest.remove_prefix(std::min(rest.find_first_not_of("#/*"), rest.size()));
    if (!take(rest, "cine:") || !take(rest, "allow")) continue;
    if (!rest.empty() && is_ascii_name_part(rest[0])) continue;
    const SourcePart part = file.part_at(comments[comment].begin);
    Span covers = Span::of(part.begin, part.begin + part.file->text.size());
    if (!take(rest, "-file")) {
      const Span line = line_meant_by(text, comments, comment);
      covers = {line.begin, reach_of(line)};
    }
    do {
      take(rest, "");
      const std::string_view rule = rest.substr(0, rest.find_first_of(" \t,:*"));
      suppressions.push_back({rule, span_within(text, rule), covers});
      rest.remove_prefix(rule.size());
    } while (take(rest, ","));
  }
}

}  // namespace cine::read
