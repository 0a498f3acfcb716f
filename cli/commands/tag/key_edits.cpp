#include "cli/commands/tag/key_edits.hpp"

#include "compiler/base/json_writer.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/parse.hpp"
#include "compiler/syntax/yarn/parser.hpp"

namespace cine::cli {
namespace {

using KeysByOffset = std::map<std::uint32_t, std::vector<NewKey*>>;

Fix insertion(std::uint32_t at, std::string text) {
  return {{at, at}, std::move(text)};
}

void add_yarn_edits(const SourceFile& file, std::span<NewKey> keys, EditsByFile& edits) {
  std::map<const char*, NewKey*> by_text;
  for (NewKey& key : keys) by_text[key.text->written.data()] = &key;
  Diagnostics known;
  Reporter report(file, known);
  const syntax::yarn::Script script = syntax::yarn::parse(report);
  for (const syntax::yarn::Node& node : script.nodes) {
    syntax::yarn::for_each_statement(node.body, [&](const syntax::yarn::Statement& statement) {
      const auto found = by_text.find(file.spelling(statement.text).data());
      if (!statement.is_shown() || found == by_text.end()) return;
      const std::uint32_t end =
          statement.tags.empty() ? statement.span.end : statement.tags.back().end;
      const SourcePart part = file.part_at(statement.span.begin);
      // A tag would take in a comment that touches it.
      const bool touches_a_comment = std::string_view(file.text).substr(end).starts_with('/');
      edits[part.file].push_back(
          insertion(end - part.begin,
                    fmt::format(" #{}{}", found->second->key, touches_a_comment ? " " : "")));
      found->second->is_written = true;
    });
  }
}

/// Writes `key` fields into a file of YAML, JSON or RON.
class TreeTagger {
 public:
  TreeTagger(const SourceFile& file, std::span<NewKey> keys, std::vector<Fix>& edits)
      : file_(file), syntax_(syntax::syntax_of(file.path).value()), edits_(edits) {
    for (NewKey& key : keys) by_offset_[key.text->place.span.begin].push_back(&key);
  }

  void run() {
    Diagnostics known;
    Reporter report(file_, known);
    if (const std::optional<syntax::Document> document = syntax::parse(syntax_, report))
      visit(document->root);
  }

 private:
  /// Null unless the node is the text of exactly one string that is still to get its key.
  NewKey* key_for(const syntax::Node& node) const {
    const auto found = by_offset_.find(node.span.begin);
    if (node.is_container() || found == by_offset_.end() || found->second.size() > 1)
      return nullptr;
    return found->second.front()->is_written ? nullptr : found->second.front();
  }

  void visit(const syntax::Node& node) {
    for (std::size_t entry = 0; entry < node.entries(); ++entry) {
      NewKey* key = key_for(node.value(entry));
      if (key != nullptr && node.find("key") == nullptr) tag_record(node, node.key(entry), *key);
    }
    if (NewKey* key = node.items().size() == 2 ? key_for(node.items().front()) : nullptr)
      tag_pair(node, *key);
    for (const syntax::Node& child : node.children()) visit(child);
  }

  /// Gives `name: `, followed by the key if there is one. That is written as a JSON string, which
  /// all three syntaxes read.
  static std::string field(std::string_view name, bool is_quoted, const NewKey* value = nullptr) {
    JsonWriter json(JsonWriter::Layout::OneLine);
    const std::string text = value != nullptr ? json.text(value->key).take() : "";
    return fmt::format("{0}{1}{0}: {2}", is_quoted ? "\"" : "", name, trim(text));
  }

  /// A line end, and an indent that reaches the column of this offset.
  std::string new_line_at(std::uint32_t offset) const {
    const std::size_t start = syntax::line_start(file_.text, offset);
    std::string indent(file_.spelling(Span::of(start, offset)));
    std::ranges::replace_if(
        indent, [](char each) { return each != '\t'; }, ' ');
    const std::size_t end = std::min(file_.text.find('\n', offset), file_.text.rfind('\n'));
    return (end != kNowhere && end > 0 && file_.text[end - 1] == '\r' ? "\r\n" : "\n") + indent;
  }

  /// A container is a YAML block if no bracket stands between its beginning and its first child.
  bool is_yaml_block(const syntax::Node& container) const {
    const Span front{container.span.begin,
                     std::max(container.span.begin, container.children().front().span.begin)};
    return syntax_ == syntax::Syntax::Yaml && file_.spelling(front).find_first_of("{[") == kNowhere;
  }

  /// The key goes before the text's own field, and on a line of its own if that field is.
  void tag_record(const syntax::Node& record, const syntax::Node& text_field, NewKey& key) {
    const std::uint32_t at = text_field.span.begin;
    const std::string written = field("key", text_field.shape == syntax::Shape::Text, &key);
    const bool begins_line =
        trim(file_.spelling(Span::of(syntax::line_start(file_.text, at), at))).empty();
    const bool is_block = is_yaml_block(record);
    const std::string separator = is_block ? "" : ",";
    edits_.push_back(
        insertion(at, written + separator + (is_block || begins_line ? new_line_at(at) : " ")));
    key.is_written = true;
  }

  /// An option that is written as `("Yes", 2)` has its fields named, as a key cannot be a third.
  void tag_pair(const syntax::Node& pair, NewKey& key) {
    const std::uint32_t text = pair.items()[0].span.begin;
    const std::size_t opening = file_.text.find_first_of("([", pair.span.begin);
    if (is_yaml_block(pair)) return;
    const bool is_ron = syntax_ == syntax::Syntax::Ron;
    const bool is_json = syntax_ == syntax::Syntax::Json;
    edits_.push_back({Span::of(opening, opening + 1), is_ron ? "(" : "{"});
    edits_.push_back(insertion(text, field("key", is_json, &key) + ", " + field("text", is_json)));
    edits_.push_back(insertion(pair.items()[1].span.begin, field("next", is_json)));
    edits_.push_back({{pair.span.end - 1, pair.span.end}, is_ron ? ")" : "}"});
    key.is_written = true;
  }

  const SourceFile& file_;
  syntax::Syntax syntax_;
  std::vector<Fix>& edits_;
  KeysByOffset by_offset_;
};

}  // namespace

void add_key_edits(const ir::Asset& asset, std::span<NewKey> keys, EditsByFile& edits) {
  if (asset.is_yarn) return add_yarn_edits(*asset.file, keys, edits);
  TreeTagger(*asset.file, keys, edits[asset.file]).run();
}

}  // namespace cine::cli
