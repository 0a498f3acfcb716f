#include "cli/export/convert/writers.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/log_commands.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

// JSON and RON, which differ only in their brackets and their words. What fits on a line is put on
// one.

namespace cine::cli {
namespace {

constexpr std::size_t kWidestLine = 120;

std::string ron_string(std::string_view text) {
  std::string literal = "\"";
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).bytes) {
    if (text[at] == '"' || text[at] == '\\') literal += '\\';
    // The escapes of `printable` are those of Rust, so RON reads them.
    literal += printable(text.substr(at, code_point_at(text, at).bytes));
  }
  return escape_log_commands(literal) + '"';
}

std::string pascal_case(std::string_view word) {
  const bool is_mixed = lower_case(word) != word &&
                        std::ranges::any_of(word, [](char letter) { return letter >= 'a'; });
  if (is_mixed) return std::string(word);
  std::string name;
  bool begins_part = true;
  for (const char letter : lower_case(word)) {
    if (letter != '_' && letter != '-')
      name +=
          begins_part && is_ascii_letter(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    begins_part = letter == '_' || letter == '-';
  }
  return name;
}

class BracketWriter {
 public:
  explicit BracketWriter(bool is_ron) : is_ron_(is_ron), step_(is_ron ? 4 : 2) {}

  /// `used` is the number of columns before the node on its line.
  std::string write(const read::Outline& node, std::size_t indent, std::size_t used) {
    if (!node.is_container()) return scalar(node);
    std::string text;
    if (indent > 0 && write_flat(node, text, kWidestLine - std::min(used, kWidestLine)))
      return text;
    const auto [opener, closer] = brackets(node);
    text = opener;
    for (const read::Outline& child : node.children) {
      const std::string lead = std::string(indent + step_, ' ') + key(node, child);
      const bool has_comma = is_ron_ || &child != &node.children.back();
      text += fmt::format("\n{}{}{}", lead, write(child, indent + step_, lead.size() + 1),
                          has_comma ? "," : "");
    }
    return fmt::format("{}\n{:{}}{}", text, "", indent, closer);
  }

 private:
  std::string text_literal(std::string_view text) {
    return is_ron_ ? ron_string(text) : std::string(trim(json_.text(text).take()));
  }

  std::string scalar(const read::Outline& node) {
    if (node.form == read::Outline::Form::Null) return is_ron_ ? "None" : "null";
    if (node.form == read::Outline::Form::Literal) return node.text;
    // RON's own `None` and `Some` mean something else.
    const bool is_bare =
        is_ron_ && node.form == read::Outline::Form::Word && !same_word(node.text, "none");
    return is_bare ? pascal_case(node.text) : text_literal(node.text);
  }

  /// A RON struct's fields must all be identifiers.
  bool is_struct(const read::Outline& node) const {
    const auto has_no_name = [](const read::Outline& child) { return child.ron_key.empty(); };
    return is_ron_ && node.form >= read::Outline::Form::Record &&
           std::ranges::none_of(node.children, has_no_name);
  }

  std::pair<std::string, std::string> brackets(const read::Outline& node) {
    if (is_struct(node) || (is_ron_ && node.form == read::Outline::Form::Tuple))
      return {pascal_case(node.text) + '(', ")"};
    if (node.form == read::Outline::Form::Variant)
      return {fmt::format("{{{}: {{", text_literal(node.text)), "}}"};
    return node.has_keys() ? std::pair("{", "}") : std::pair("[", "]");
  }

  std::string key(const read::Outline& parent, const read::Outline& child) {
    if (!parent.has_keys()) return "";
    return (is_struct(parent) ? child.ron_key : text_literal(child.key)) + ": ";
  }

  /// Gives up as soon as `text` is longer than `room`.
  bool write_flat(const read::Outline& node, std::string& text, std::size_t room) {
    if (!node.is_container()) return (text += scalar(node)).size() <= room;
    const auto [opener, closer] = brackets(node);
    text += opener;
    for (const read::Outline& child : node.children) {
      text += (&child != node.children.data() ? ", " : "") + key(node, child);
      if (!write_flat(child, text, room)) return false;
    }
    return (text += closer).size() <= room || node.children.empty();
  }

  bool is_ron_;
  std::size_t step_;
  JsonWriter json_{JsonWriter::Layout::OneLine};
};

}  // namespace

std::string write_as(syntax::Syntax syntax, const read::Outline& outline) {
  if (syntax == syntax::Syntax::Yaml) return write_yaml(outline);
  return BracketWriter(syntax == syntax::Syntax::Ron).write(outline, 0, 0) + '\n';
}

}  // namespace cine::cli
