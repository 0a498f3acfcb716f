#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include "cli/export/convert/writers.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/log_commands.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {
namespace {

/// Whether every YAML reader takes it, unquoted, for this very text, also inside `{…}`.
bool reads_as_text(std::string_view text) {
  for (const char* word :
       {"y", "n", "yes", "no", "on", "off", "true", "false", "null", "inf", "nan"}) {
    if (same_word(text, word)) return false;
  }
  const auto is_plain = [](char letter) {
    return is_ascii_letter(letter) || is_digit(letter) ||
           std::string_view(" _-./!'").find(letter) != kNowhere;
  };
  return !text.empty() && is_ascii_letter(text[0]) && text.back() != ' ' &&
         std::ranges::all_of(text, is_plain);
}

/// yaml-cpp would write these as they are, though YAML forbids them or takes them for line ends, or
/// would replace them with U+FFFD.
bool needs_own_escape(char32_t point) {
  const bool is_noncharacter = (point >= 0xFDD0 && point <= 0xFDEF) || (point & 0xFFFEU) == 0xFFFE;
  return point == 0x7F || point == 0x2028 || point == 0x2029 || is_noncharacter;
}

/// yaml-cpp has no way to write an escape of our choosing. So such a character is given to it as a
/// NUL, which it writes as `\x00`, followed by the rest of our escape; a true NUL is treated alike.
std::string with_marked_escapes(std::string_view text) {
  std::string marked;
  for (CodePoint point; !text.empty(); text.remove_prefix(point.bytes)) {
    point = code_point_at(text, 0);
    const auto number = static_cast<std::uint32_t>(point.value);
    if (number == 0 || needs_own_escape(point.value)) {
      marked += '\0';
      marked += number > 0xFFFF ? fmt::format("U{:08X}", number) : fmt::format("u{:04X}", number);
    } else {
      marked += text.substr(0, point.bytes);
    }
  }
  return marked;
}

/// Turns each `\x00` that `with_marked_escapes` caused into the backslash of its escape.
std::string with_finished_escapes(std::string_view yaml) {
  std::string finished;
  for (std::size_t at = yaml.find('\\'); at != kNowhere; at = yaml.find('\\')) {
    const bool is_mark = yaml.substr(at).starts_with("\\x00");
    finished += yaml.substr(0, is_mark ? at + 1 : at + 2);
    yaml.remove_prefix(is_mark ? at + 4 : at + 2);
  }
  return finished.append(yaml);
}

void emit_text(YAML::Emitter& out, const std::string& text) {
  if (!reads_as_text(text)) out << YAML::DoubleQuoted;
  out << with_marked_escapes(text);
}

/// Estimates a node's width on one line, counting no further than `most`.
std::size_t flow_width(const read::Outline& node, std::size_t most) {
  std::size_t width = node.key.size() + node.text.size() + 4;
  for (std::size_t index = 0; index < node.children.size() && width <= most; ++index)
    width += flow_width(node.children[index], most - width);
  return width;
}

void emit(YAML::Emitter& out, const read::Outline& node, bool is_top) {
  constexpr std::size_t kWidestFlow = 100;
  if (node.form == read::Outline::Form::Null) out << YAML::Null;
  if (node.form == read::Outline::Form::Literal) out << node.text;
  if (node.form == read::Outline::Form::Text || node.form == read::Outline::Form::Word)
    emit_text(out, node.text);
  if (!node.is_container()) return;
  if (node.form == read::Outline::Form::Variant) out << YAML::BeginMap << node.text;
  if (!is_top && flow_width(node, kWidestFlow) <= kWidestFlow) out << YAML::Flow;
  out << (node.has_keys() ? YAML::BeginMap : YAML::BeginSeq);
  for (const read::Outline& child : node.children) {
    if (node.has_keys()) emit_text(out, child.key);
    emit(out, child, false);
  }
  out << (node.has_keys() ? YAML::EndMap : YAML::EndSeq);
  if (node.form == read::Outline::Form::Variant) out << YAML::EndMap;
}

}  // namespace

std::string write_yaml(const read::Outline& outline) {
  YAML::Emitter out;
  out.SetNullFormat(YAML::LowerNull);
  emit(out, outline, true);
  // A marker can only be in a double-quoted text, where this escape is valid.
  return escape_log_commands(with_finished_escapes(out.c_str()), "\\x{:02X}") + '\n';
}

}  // namespace cine::cli
